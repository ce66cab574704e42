# Public objections to BFCL's entries. The ids and the labels are their authors'. The short
# objections are model-written summaries. `unchanged_in_v4` lists the entries of v3 whose question,
# starting state and answer are the same in v4.
- source: https://github.com/RunpuWei/AgentSuite/blob/0f9eac1c1a376a411ad807bd974555055f08e6c5/gorilla/berkeley-function-call-leaderboard/bfcl_v3_issues.csv
  labelled_by: a model, reviewed by AgentSuite's authors
  version: v3
  objections:
    typo or schema misuse in the answer: >-
      multi_turn_base_10 multi_turn_base_18 multi_turn_base_78 multi_turn_base_34
      multi_turn_long_context_10 multi_turn_long_context_34 multi_turn_long_context_78
      multi_turn_miss_func_10 multi_turn_miss_func_18 multi_turn_miss_func_34
      multi_turn_miss_func_78 multi_turn_miss_param_10 multi_turn_miss_param_18
      multi_turn_miss_param_34 multi_turn_miss_param_78
    value or lookup not grounded: >-
      multi_turn_base_106 multi_turn_base_125 multi_turn_base_154 multi_turn_base_188
      multi_turn_base_21 multi_turn_base_8 multi_turn_base_104 multi_turn_long_context_104
      multi_turn_long_context_125 multi_turn_long_context_180 multi_turn_long_context_188
      multi_turn_long_context_21 multi_turn_long_context_106 multi_turn_miss_func_104
      multi_turn_miss_func_133 multi_turn_miss_func_15 multi_turn_miss_func_153
      multi_turn_miss_func_188 multi_turn_miss_func_8 multi_turn_miss_func_154
      multi_turn_miss_param_125 multi_turn_miss_param_13 multi_turn_miss_param_154
      multi_turn_miss_param_180 multi_turn_miss_param_188 multi_turn_miss_param_8 multi_turn_base_35
      multi_turn_base_61 multi_turn_long_context_61 multi_turn_miss_func_35 multi_turn_miss_param_61
    the answer contradicts the request: >-
      multi_turn_base_114 multi_turn_base_137 multi_turn_base_167 multi_turn_base_171
      multi_turn_base_178 multi_turn_base_197 multi_turn_long_context_137
      multi_turn_long_context_171 multi_turn_long_context_176 multi_turn_long_context_178
      multi_turn_long_context_114 multi_turn_long_context_167 multi_turn_miss_func_137
      multi_turn_miss_func_167 multi_turn_miss_func_171 multi_turn_miss_func_178
      multi_turn_miss_func_197 multi_turn_miss_param_137 multi_turn_miss_param_145
      multi_turn_miss_param_167 multi_turn_miss_param_171 multi_turn_base_149 multi_turn_base_162
      multi_turn_base_173 multi_turn_base_179 multi_turn_base_30 multi_turn_long_context_149
      multi_turn_long_context_162 multi_turn_long_context_173 multi_turn_long_context_179
      multi_turn_miss_func_162 multi_turn_miss_func_173 multi_turn_miss_func_187
      multi_turn_miss_param_149 multi_turn_miss_param_152 multi_turn_miss_param_173
      multi_turn_miss_param_179
    sort does not change the file: >-
      multi_turn_base_4 multi_turn_long_context_4 multi_turn_miss_func_4 multi_turn_base_16
      multi_turn_base_25 multi_turn_base_42 multi_turn_base_49 multi_turn_long_context_16
      multi_turn_long_context_25 multi_turn_long_context_42 multi_turn_long_context_49
      multi_turn_miss_param_16 multi_turn_miss_param_25 multi_turn_miss_param_42
    km passed as miles: >-
      multi_turn_base_63 multi_turn_base_67 multi_turn_base_71 multi_turn_base_80 multi_turn_base_85
      multi_turn_base_89 multi_turn_base_92 multi_turn_base_95 multi_turn_base_97
      multi_turn_long_context_63 multi_turn_long_context_67 multi_turn_long_context_71
      multi_turn_long_context_80 multi_turn_long_context_85 multi_turn_long_context_89
      multi_turn_long_context_95 multi_turn_long_context_97 multi_turn_long_context_92
      multi_turn_miss_func_63 multi_turn_miss_func_71 multi_turn_miss_func_80
      multi_turn_miss_func_89 multi_turn_miss_func_92 multi_turn_miss_func_95
      multi_turn_miss_func_97 multi_turn_miss_param_63 multi_turn_miss_param_71
      multi_turn_miss_param_80 multi_turn_miss_param_85 multi_turn_miss_param_89
      multi_turn_miss_param_92 multi_turn_miss_param_95 multi_turn_miss_param_97
    unrequested call in the answer: >-
      multi_turn_base_93 multi_turn_long_context_93 multi_turn_miss_param_79
    no tool, or broken initial state: >-
      multi_turn_base_96 multi_turn_base_195 multi_turn_long_context_195 multi_turn_long_context_96
      multi_turn_miss_param_195 multi_turn_miss_param_96
    the answer calls the withheld function: multi_turn_miss_func_49
  unchanged_in_v4: >-
    multi_turn_base_114 multi_turn_base_137 multi_turn_base_4 multi_turn_base_63 multi_turn_base_67
    multi_turn_base_71 multi_turn_base_80 multi_turn_base_85 multi_turn_base_89 multi_turn_base_92
    multi_turn_base_95 multi_turn_base_97 multi_turn_long_context_137 multi_turn_long_context_4
    multi_turn_long_context_63 multi_turn_long_context_67 multi_turn_long_context_71
    multi_turn_long_context_80 multi_turn_long_context_85 multi_turn_long_context_89
    multi_turn_long_context_95 multi_turn_long_context_92 multi_turn_long_context_114
    multi_turn_miss_func_137 multi_turn_miss_func_4 multi_turn_miss_func_63 multi_turn_miss_func_71
    multi_turn_miss_func_80 multi_turn_miss_func_89 multi_turn_miss_func_92 multi_turn_miss_func_95
    multi_turn_miss_param_13 multi_turn_miss_param_137 multi_turn_miss_param_63
    multi_turn_miss_param_71 multi_turn_miss_param_79 multi_turn_miss_param_80
    multi_turn_miss_param_85 multi_turn_miss_param_89 multi_turn_miss_param_92
    multi_turn_miss_param_95 multi_turn_base_149 multi_turn_base_16 multi_turn_base_25
    multi_turn_base_30 multi_turn_base_42 multi_turn_base_49 multi_turn_base_61 multi_turn_base_96
    multi_turn_long_context_149 multi_turn_long_context_16 multi_turn_long_context_25
    multi_turn_long_context_61 multi_turn_long_context_96 multi_turn_long_context_42
    multi_turn_long_context_49 multi_turn_miss_func_49 multi_turn_miss_param_149
    multi_turn_miss_param_16 multi_turn_miss_param_25 multi_turn_miss_param_42
    multi_turn_miss_param_61 multi_turn_miss_param_96
- source: https://github.com/RunpuWei/AgentSuite/blob/0f9eac1c1a376a411ad807bd974555055f08e6c5/gorilla/berkeley-function-call-leaderboard/bfcl_v4_issues.csv
  labelled_by: a model, reviewed by AgentSuite's authors
  version: v4
  objections:
    ambiguous answer: memory_132-notetaker-2
    wrong answer: >-
      memory_152-notetaker-22 memory_90-student-10 web_search_37 web_search_57 web_search_74
    answer too lenient: memory_37-healthcare-7
    wrong premise: web_search_18
    ambiguous question: web_search_20
    stale premise: web_search_63
- source: https://github.com/ShishirPatil/gorilla/issues/1169
  labelled_by: the issue's author
  version: v3 and v4
  objections:
    wrong answer: live_multiple_17-4-9
    other valid answer: live_multiple_8-4-0
- source: https://github.com/ShishirPatil/gorilla/issues/1133
  labelled_by: the issue's author
  version: v3 and v4
  objections:
    wrong time zone: live_simple_137-90-0 live_simple_138-91-0
    call missing: parallel_84
    default must be explicit: parallel_155
    calls missing: parallel_158
    wrong value: parallel_170
- source: https://github.com/ShishirPatil/gorilla/issues/1367
  labelled_by: the issue's author, with a model
  version: v3 and v4
  objections:
    answer holds text that no tool returns: multi_turn_base_4
- source: https://github.com/ShishirPatil/gorilla/issues/914
  labelled_by: the issue's author
  version: v3 and v4
  objections:
    65.0 against 65: multi_turn_base_79
    exact free text: multi_turn_base_186
