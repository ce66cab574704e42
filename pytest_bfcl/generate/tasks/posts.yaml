backend: "bfcl:TwitterAPI"
let:
  handles: "{{ sample(words.people, 5) | map('lower') | list }}"
  me: "{{ handles[0] }}_{{ digits(2) }}"
  password: "{{ pick(words.topics) }}-{{ digits(4) }}"
  first: "{{ between(20, 800) }}"
  topics: "{{ sample(words.topics, 3) }}"
config:
  username: "{{ me }}"
  password: "{{ password }}"
  authenticated: "{{ easy or chance(0.5) }}"
  tweets:
    "{{ first }}": {id: "{{ first }}", username: "{{ handles[1] }}", content: "A good week at the {{ topics[0] }}.", tags: [], mentions: []}
    "{{ first + 1 }}": {id: "{{ first + 1 }}", username: "{{ handles[2] }}", content: "Open day at the {{ topics[1] }} on Sunday.", tags: [], mentions: []}
    "{{ first + 2 }}": {id: "{{ first + 2 }}", username: "{{ me }}", content: "Photos from the {{ topics[2] }} are up.", tags: [], mentions: []}
  tweet_counter: "{{ first + 3 }}"
  following_list: ["{{ handles[1] }}", "{{ handles[2] }}"]
details: "The user's Twitter name is {{ me }}, and its password is {{ password }} (no full stop)."
sign_in: {authenticate_twitter: {username: "{{ me }}", password: "{{ password }}"}, when: not state.authenticated}
tasks:
  - name: post
    sign_in: true
    let: &a_text {text: "{{ pick(words.things) | capitalize }} {{ pick(words.states) }}", tag: "#{{ pick(words.topics) }}", n: "{{ between(0, 1) }}"}
    calls: {post_tweet: {content: "{{ text }}"}}
    only_way: true
    ask: ['Tweet "{{ text }}".', 'Post this on Twitter: "{{ text }}"']
    without: {value: text, ask: ["Post my announcement on Twitter, in my own words."], answer: ['The words are "{{ text }}".']}
    remember: &posted {tweet: "{{ result.id }}", fact: {what: the ID of that tweet, value: "{{ result.id }}"}}
  - name: post_with_tag
    level: 2
    sign_in: true
    let: *a_text
    calls: {post_tweet: {content: "{{ text }}", tags: ["{{ tag }}"]}}
    ask: ['Post a tweet whose text is just "{{ text }}", and give it the tag {{ tag }}.']
    remember: *posted
  - name: post_fact
    level: 3
    skills: reference
    sign_in: true
    when: "'fact' in memory and 'tweet' not in memory"
    calls: {post_tweet: {content: {contains: "{{ memory.fact.value | string }}"}}}
    ask: ["Tweet a short line that gives {{ memory.fact.what }} in plain digits, with no tags or mentions."]
    remember: {tweet: "{{ result.id }}"}
  - name: retweet
    sign_in: true
    let: *a_text
    calls: {retweet: {tweet_id: "{{ first + n }}"}}
    only_way: true
    ask: ["Retweet tweet {{ first + n }}.", "Please retweet the tweet with the ID {{ first + n }}."]
    remember: {retweeted: true}
  - name: retweet_by_topic
    level: 2
    sign_in: true
    when: "'retweeted' not in memory"
    let: *a_text
    calls: [{get_user_tweets: {username: "{{ handles[n + 1] }}"}, look: true}, {retweet: {tweet_id: "{{ result[0].id }}"}}]
    only_way: true
    ask: ["Retweet what {{ handles[n + 1] }} posted about the {{ topics[n] }}.", "{{ handles[n + 1] }} tweeted about the {{ topics[n] }}. Retweet that."]
    remember: {retweeted: true}
  - name: comment
    sign_in: true
    let: *a_text
    calls: {comment: {tweet_id: "{{ first + n }}", comment_content: "{{ text }}"}}
    only_way: true
    ask: ['Comment "{{ text }}" on tweet {{ first + n }}.', 'Under tweet {{ first + n }}, leave the comment "{{ text }}".']
    without: {value: text, ask: ["Leave my comment on tweet {{ first + n }}, word for word."], answer: ['It is "{{ text }}".']}
  - name: comment_on_mine
    level: 2
    skills: reference
    sign_in: true
    when: "'tweet' in memory"
    let: *a_text
    calls: {comment: {tweet_id: "{{ memory.tweet }}", comment_content: "{{ text }}"}}
    ask: ['Add the comment "{{ text }}" to the last tweet that you posted for me.']
  - name: mention
    calls: {mention: {tweet_id: "{{ first + 2 }}", mentioned_usernames: [{one_of: ["@{{ handles[3] }}", "{{ handles[3] }}"]}]}}
    only_way: true
    ask: ["Add a mention of @{{ handles[3] }} to my tweet {{ first + 2 }}.", "My tweet {{ first + 2 }} should mention @{{ handles[3] }}. Please add that."]
  - name: follow
    sign_in: true
    calls: {follow_user: {username_to_follow: "{{ handles[4] }}"}}
    only_way: true
    ask: ["Follow {{ handles[4] }} on Twitter.", "I would like to follow the user {{ handles[4] }}."]
    without: {value: "handles[4]", ask: ["Follow my neighbour on Twitter."], answer: ["The user name is {{ handles[4] }}."]}
  - name: unfollow
    sign_in: true
    let: *a_text
    calls: {unfollow_user: {username_to_unfollow: "{{ handles[n + 1] }}"}}
    only_way: true
    ask: ["Unfollow {{ handles[n + 1] }}.", "Stop following {{ handles[n + 1] }} on Twitter."]
  - name: statistics
    let: *a_text
    calls: {get_user_stats: {username: "{{ handles[n + 1] }}"}}
    ask: ["Get the Twitter statistics of {{ handles[n + 1] }}.", "Look up the account statistics for {{ handles[n + 1] }}."]
