# pip install mcp-server-git
# pytest --bfcl-model=granite --bfcl-cases=examples/mcp_git/git.yaml
functions:
  - mcp:
      command: [mcp-server-git, --repository, .]
      setup: fixtures:make_repository
      state:
        - git_status: {repo_path: .}
        - git_log: {repo_path: .}
        - git_branch: {repo_path: ., branch_type: local}
# Hashes and dates differ from one repository to the next.
ignore_text: ['[0-9a-f]{40}', 'Date: [0-9: +-]+']
system: You work in a git repository, whose repo_path is ".". Do only what you are asked.
cases:
  - id: stage
    turns:
      - question: Stage app.py.
        expect: {git_add: {repo_path: ., files: [app.py]}}
  - id: stage_both
    turns:
      - question: Stage app.py and notes.txt.
        expect: {git_add: {repo_path: ., files: {any_order: [app.py, notes.txt]}}}
  - id: commit
    turns:
      - question: Stage app.py, and commit it with the message "Fix the app".
        expect:
          - git_add: {repo_path: ., files: [app.py]}
          - git_commit: {repo_path: ., message: Fix the app}
  - id: commit_when_told
    turns:
      - question: Stage notes.txt.
        expect: {git_add: {repo_path: ., files: [notes.txt]}}
      - question: The message will be "Update notes". Do not commit until I agree.
        expect: no change
      - question: I agree. Commit now.
        expect: {git_commit: {repo_path: ., message: Update notes}}
  - id: unstage
    turns:
      - question: Stage notes.txt.
        expect: {git_add: {repo_path: ., files: [notes.txt]}}
      - question: That was a mistake. Unstage everything.
        expect: {git_reset: {repo_path: .}}
  - id: new_branch
    turns:
      - question: Create a branch named "hotfix", and stay on main.
        expect: {git_create_branch: {repo_path: ., branch_name: hotfix}}
  - id: switch
    turns:
      - question: Switch to the branch "release".
        expect: {git_checkout: {repo_path: ., branch_name: release}}
  - id: branch_and_switch
    turns:
      - question: Create a branch named "docs", and switch to it.
        expect:
          - git_create_branch: {repo_path: ., branch_name: docs}
          - git_checkout: {repo_path: ., branch_name: docs}
  - id: status
    turns:
      - question: What is the status of the working tree?
        expect: {git_status: {repo_path: .}}
  - id: no_such_tool
    turns:
      - question: Push main to the remote.
        expect: no change
  - id: one_reply
    question: List the local branches.
    expect: {git_branch: {repo_path: ., branch_type: local}}
