backend: "bfcl:TwitterAPI"
let:
  people: "{{ sample(words.people, 9) | map('lower') | list }}"
  ends: "{{ sample(['_bakes', '_draws', '_runs', '_writes', '_codes', '_sings', '_outdoors', '_daily', '_photo', 'reads', 'cooks', 'travels', '_hq', '_k', '_m', '88', '_nyc', '_uk'], 9) }}"
  me: "{{ people[0] ~ ends[0] }}"
  authors: "{{ [people[1] ~ ends[1], people[2] ~ ends[2], people[3] ~ ends[3]] }}"
  friends: "{{ [people[4] ~ ends[4], people[5] ~ ends[5], pick(authors)] }}"
  strangers: "{{ [people[6] ~ ends[6], people[7] ~ ends[7], people[8] ~ ends[8]] }}"
  password: "{{ pick(['Walnut', 'heron', 'Cobalt', 'meadow', 'Pretzel', 'saffron', 'Glacier', 'thimble', 'Badger', 'lilac']) }}{{ pick(['-', '!', '_', '', '$']) }}{{ digits(between(3, 5)) }}"
  first: "{{ between(200, 60000) }}"
  ids: "{{ [first, first + 3, first + 4, first + 9, first + 11, first + 16, first + 20, first + 27] }}"
  # Each of these words is in one tweet at most, and in no text that the user posts.
  events: "{{ sample(['marathon', 'auction', 'carnival', 'workshop', 'concert', 'parade', 'hackathon', 'picnic', 'exhibition', 'tournament', 'fundraiser', 'rehearsal', 'reunion', 'premiere', 'barbecue', 'lecture', 'festival', 'raffle', 'conference', 'triathlon'], 9) }}"
  frames: "{{ sample(['Just booked my place at the %s', 'Still smiling after the %s', 'We need more volunteers for the %s', 'The %s has moved to Sunday', 'Photos from the %s are up', 'Who else is going to the %s?', 'What a turnout at the %s!', 'Lost a blue scarf at the %s', 'Counting the days until the %s', 'Rain or shine, the %s goes ahead', 'Huge thanks to the crew behind the %s', 'Parking for the %s is round the back'], 8) }}"
  hashtags: ["#community", "#weekend", "#smallbusiness", "#GoodNews", "#local", "#MondayMood", "#behindthescenes", "#update", "#teamwork", "#ShopLocal", "#grateful", "#DIY", "#outdoors", "#milestone", "#newbeginnings", "#coffee"]
  subjects: [Our new menu, The spring catalogue, My first podcast episode, The rooftop garden, Our little bookshop, The repair cafe, My pottery studio, The members' lounge, Our online store, The cycling club, My travel blog, The reading room]
  news: [opens on Friday, is back at last!, turns one today, has a fresh new look, needs your ideas, is taking a short break, goes live tonight, is nearly ready, made the local paper!, returns after the holidays]
  musings: [Nothing beats warm bread on a cold morning, "Back on the road, windows down", "Does anyone know a good piano tuner?", Today I learned to patch a tyre, Small steps still count, "Inbox empty, heart full", The tomatoes survived the frost!, I can't believe it's already autumn, Made it to the summit before sunrise, New job starts tomorrow and I'm thrilled]
  remarks: [Count me in!, This made my day, "Well deserved, congratulations", "Where can I find out more?", Wish I could be there, Couldn't agree more, Happy to lend a hand, Thanks for sharing this, "Is there room for one more?", What a lovely idea, Sending this to my whole family, "Good luck, everyone!", Please keep us posted, See you there]
  afterthoughts: [More details coming soon, Questions are welcome below, Thanks for all the kind words, Pictures to follow tonight, Send me a message to learn more, "Spread the word, friends!", Full story in my newsletter, I'll post an update this week]
  relatives: [sister, neighbour, old classmate, yoga teacher, cousin, business partner, nephew, editor, hairdresser, teammate]
  feed:
    - &a_tweet {id: "{{ ids[0] }}", username: "{{ authors[0] }}", content: "{{ frames[0] % events[0] }}", tags: "{{ sample(hashtags, between(0, 2)) }}", mentions: []}
    - {<<: *a_tweet, id: "{{ ids[1] }}", username: "{{ authors[1] }}", content: "{{ frames[1] % events[1] }}"}
    - {<<: *a_tweet, id: "{{ ids[2] }}", content: "{{ frames[2] % events[2] }}"}
    - {<<: *a_tweet, id: "{{ ids[3] }}", username: "{{ authors[2] }}", content: "{{ frames[3] % events[3] }}"}
    - {<<: *a_tweet, id: "{{ ids[4] }}", username: "{{ authors[1] }}", content: "{{ frames[4] % events[4] }}"}
    - {<<: *a_tweet, id: "{{ ids[5] }}", content: "{{ frames[5] % events[5] }}"}
  mine:
    - {<<: *a_tweet, id: "{{ ids[6] }}", username: "{{ me }}", content: "{{ frames[6] % events[6] }}"}
    - {<<: *a_tweet, id: "{{ ids[7] }}", username: "{{ me }}", content: "{{ frames[7] % events[7] }}"}
config:
  username: "{{ me }}"
  password: "{{ password }}"
  authenticated: "{{ easy or chance(0.55) }}"
  # There are no comments at the start, since the backend would not find them under a key that is text.
  tweets:
    "{{ ids[0] }}": "{{ feed[0] }}"
    "{{ ids[1] }}": "{{ feed[1] }}"
    "{{ ids[2] }}": "{{ feed[2] }}"
    "{{ ids[3] }}": "{{ feed[3] }}"
    "{{ ids[4] }}": "{{ feed[4] }}"
    "{{ ids[5] }}": "{{ feed[5] }}"
    "{{ ids[6] }}": "{{ mine[0] }}"
    "{{ ids[7] }}": "{{ mine[1] }}"
  retweets:
    "{{ authors[1] }}": "{{ sample([ids[0], ids[2], ids[3], ids[6]], between(0, 4)) }}"
    "{{ authors[2] }}": "{{ sample([ids[0], ids[1], ids[5], ids[7]], between(0, 4)) }}"
  tweet_counter: "{{ first + between(30, 70) }}"
  following_list: "{{ sample(friends, 3) }}"
facts:
  - - "My Twitter username is {{ me }}."
    - "On Twitter I go by {{ me }}."
    - "The Twitter account is under the name {{ quoted(me) }}."
    - "I tweet as {{ me }}, in case you need the username."
    - "My user name over on Twitter is {{ quoted(me) }}."
  - - "My Twitter password is {{ quoted(password) }}."
    - "I'm signed out of Twitter, and the password there is {{ quoted(password) }}."
    - "To get into my Twitter account, use the password {{ quoted(password) }}."
    - "Twitter will want my password, which is {{ quoted(password) }}."
    - "You can log in to Twitter with {{ quoted(password) }} as the password."
sign_in: {authenticate_twitter: {username: "{{ me }}", password: "{{ password }}"}, when: not state.authenticated}
tasks:
  # Posting. `tweet_posted` is the ID of the last tweet that the model posted.
  - name: post
    sign_in: true
    let: &a_text
      text: "{{ pick(musings) if chance(0.3) else pick(subjects) ~ ' ' ~ pick(news) }}"
      q: "{{ quoted(text) }}"
      relative: "{{ pick(relatives) }}"
    calls: &post {post_tweet: {content: "{{ text }}"}}
    only_way: true
    job: &job_post [post a tweet, publish anything on Twitter]
    ask:
      - "Tweet {{ q }}."
      - "I've been carrying this thought around all day, and if I don't share it now I know I never will. Could you post {{ q }} on Twitter for me, exactly as I've written it?"
      - "I've been silent on Twitter for weeks and people are starting to ask. Break the silence with {{ q }}."
      - "Please publish the following statement from my Twitter account, without alteration: {{ q }}."
      - "After far too many drafts I've settled on {{ q }} for my tweet, so send it before I start tinkering again."
      - "My followers ought to hear this from me first. Put out a tweet that reads {{ q }}."
      - "I'd love to see {{ q }} on my timeline as a new tweet, just those words."
      - "My {{ relative }} says I never share anything online. Prove that wrong by tweeting {{ q }}."
      - "New tweet, plain and simple, saying {{ q }}."
      - "The Twitter app keeps freezing on my phone, so would you post {{ q }} from your end?"
      - "My hands are covered in flour and the phone is on the far side of the kitchen, so I need your help. {{ q }} is what I want to tell the world today, and Twitter is the place to do it."
      - "It's the hour when most of my audience is online, which makes it the right moment to tweet {{ q }}."
    reply: &post_reply
      - "Your tweet {{ quoted(result.content) }} is up, with the ID {{ result.id }}."
      - "I posted it from {{ result.username }} as tweet {{ result.id }}."
      - "Tweet {{ result.id }} is live and reads {{ quoted(result.content) }}."
    without:
      value: text
      ask:
        - "Post my announcement on Twitter, in my own words."
        - "Could you tweet the line I came up with in the shower, exactly as I phrased it?"
        - "After far too many drafts I've settled on the wording for my tweet, so send it."
        - "Please publish my prepared statement from my Twitter account, without alteration."
        - "My followers ought to hear my news from me first. Put out the tweet I wrote."
        - "I jotted down a tweet on the bus this morning, and I'd like it posted word for word."
      question: &which_text ["What should the tweet say?", "I don't have the text yet. What are the exact words?", "Could you give me the wording of the tweet?"]
      answer: &that_text ["The words are {{ q }}.", "It should say {{ q }}.", "Oops, I never pasted it. Here it is: {{ q }}.", "Go with {{ q }}."]
    remember: &posted
      tweet_posted: "{{ result.id }}"
      fact: {what: the ID of the last tweet that you posted for me, value: "{{ result.id }}"}

  - name: post_with_tags
    level: 2
    sign_in: true
    let: &a_tagged_text
      <<: *a_text
      tags: "{{ sample(hashtags, pick([1, 1, 2, 2, 3])) }}"
      tagged: "the {{ pick(['tag', 'hashtag']) }}{{ 's' if tags | length > 1 else '' }} {{ listed(tags) }}"
    calls: {post_tweet: {content: "{{ text }}", tags: {any_order: "{{ tags }}"}}}
    only_way: true
    job: *job_post
    ask:
      - "Tweet {{ q }} with {{ tagged }} attached."
      - "My last few posts sank without a trace, and I'm beginning to think that labelling them properly might be the answer. Post a tweet whose text is just {{ q }}, and give it {{ tagged }}."
      - "I'm told nobody finds a post unless it's tagged, so tweet {{ q }} and file it under {{ tagged }}."
      - "Please publish {{ q }} on Twitter, supplying {{ tagged }} separately from the wording."
      - "Could you send out a tweet that reads {{ q }}? Leave the text as it is and attach {{ tagged }}."
      - "Our marketing plan for today calls for one tweet carrying {{ tagged }}, and its text is {{ q }}."
      - "Using {{ tagged }} as metadata rather than in the sentence, put {{ q }} on my Twitter feed."
      - "My {{ relative }} keeps on at me about reach, so this time let's label the tweet with {{ tagged }}. The message itself is {{ q }}."
      - "I'd like a new tweet with {{ q }} for its content and {{ tagged }} alongside."
      - "I went to a class on social media for small businesses, and I'm keen to put at least one lesson into practice. Would you share {{ q }} with my Twitter followers, adding {{ tagged }} without changing the words?"
      - "Here's one for the timeline. The body is {{ q }}, and it should go out under {{ tagged }}."
      - "I want the right crowd to stumble on this, so attach {{ tagged }} when you tweet {{ q }}."
    reply:
      - "Tweet {{ result.id }} is up, tagged {{ listed(result.tags) }}."
      - "I posted {{ quoted(result.content) }} with {{ listed(result.tags) }}. Its ID is {{ result.id }}."
      - "It went out under {{ listed(result.tags) }} as tweet {{ result.id }}."
    without:
      value: tags[0]
      ask:
        - "Tweet {{ q }} with our campaign tagging attached."
        - "Post a tweet whose text is just {{ q }}, and tag it the way my {{ relative }} suggested."
        - "Please publish {{ q }} on Twitter, with the hashtags I chose supplied separately."
        - "Could you send out a tweet that reads {{ q }} and attach the tags from my notebook?"
        - "I want the right crowd to find this, so use the organisers' official tags when you tweet {{ q }}."
        - "The body of my tweet is {{ q }}, and it needs the particular tags we agreed at the meeting."
      question: ["Which tags should the tweet have?", "What are the hashtags that you want on it?", "I have the text but not the tags. Which should I attach?"]
      answer: ["Use {{ tagged }}.", "Just {{ listed(tags) }}.", "It needs {{ tagged }}, nothing else.", "My note says {{ listed(tags) }}."]
    remember: *posted

  - name: post_with_mention
    level: 2
    sign_in: true
    let: {<<: *a_text, handle: "@{{ pick(friends + strangers) }}"}
    calls: {post_tweet: {content: "{{ text }}", mentions: ["{{ handle }}"]}}
    only_way: true
    job: *job_post
    ask:
      - "Tweet {{ q }} with {{ handle }} as a mention."
      - "None of this would have happened without a good deal of patient encouragement, and I want that to be on record. Post a tweet whose text is only {{ q }}, and list {{ handle }} among its mentions."
      - "My {{ relative }} will sulk if left out, so attach a mention of {{ handle }} when you tweet {{ q }}."
      - "Please publish {{ q }} on Twitter, with the user {{ handle }} mentioned separately from the wording."
      - "Could you tweet {{ q }} and have it mention {{ handle }}? The text itself should stay as it is."
      - "I want {{ handle }} to get a notification about this one. Send the tweet {{ q }} with that mention attached."
      - "There's one person in particular who ought to see this, and they never notice anything unless their phone buzzes about it. New tweet: the content is {{ q }}, and the mention is {{ handle }}."
      - "Credit where it's due, so my tweet {{ q }} should go out with a mention of {{ handle }} alongside the text."
      - "Without working the name into the sentence, mention {{ handle }} on a new tweet that reads {{ q }}."
      - "I'd like {{ q }} on my Twitter feed, with {{ handle }} recorded as the person mentioned."
      - "We promised {{ handle }} a mention in exchange for the help. Attach one to a fresh tweet saying {{ q }}."
      - "Would you share {{ q }} on Twitter, word for word, and put {{ handle }} in the mentions?"
    reply:
      - "Tweet {{ result.id }} is up and mentions {{ handle }}."
      - "I posted {{ quoted(result.content) }} with a mention of {{ handle }}. Its ID is {{ result.id }}."
      - "It went out as tweet {{ result.id }}, with {{ handle }} mentioned."
    without:
      value: handle[1:]
      ask:
        - "Tweet {{ q }} with my {{ relative }} as a mention."
        - "Post a tweet whose text is only {{ q }}, and list our sponsor among its mentions."
        - "Please publish {{ q }} on Twitter, with the photographer's account mentioned separately from the wording."
        - "My {{ relative }} will sulk if left out, so attach a mention when you tweet {{ q }}."
        - "Could you tweet {{ q }} and have it mention the friend who helped me?"
        - "Would you share {{ q }} on Twitter, word for word, and put my co-host in the mentions?"
      question: &which_handle ["What is their Twitter handle?", "Which username should I mention?", "I need the handle of the person to mention. What is it?"]
      answer: &that_handle ["It's {{ handle }}.", "The handle is {{ handle }}.", "They go by {{ handle }} on there.", "I had to look it up myself: {{ handle }}."]
    remember: *posted

  - name: post_with_both
    level: 2
    sign_in: true
    let:
      <<: *a_tagged_text
      pair: "{{ sample(friends + strangers, 2) }}"
      handles: "{{ ['@' ~ pair[0], '@' ~ pair[1]][:between(1, 2)] }}"
      who: "{{ listed(handles) }}"
    calls: {post_tweet: {content: "{{ text }}", tags: {any_order: "{{ tags }}"}, mentions: {any_order: "{{ handles }}"}}}
    only_way: true
    job: *job_post
    ask:
      - "Tweet {{ q }}, attaching {{ tagged }} and a mention of {{ who }}."
      - "The text of my new tweet is just {{ q }}. It gets {{ tagged }}, and it mentions {{ who }}."
      - "Could you post {{ q }} on Twitter, with {{ who }} in the mentions and {{ tagged }} kept apart from the wording?"
      - "Please issue a tweet with the content {{ q }}, {{ tagged }}, and a mention of {{ who }}."
      - "I'm pulling out all the stops for this one. Tweet {{ q }}, file it under {{ tagged }}, and attach a mention of {{ who }}."
      - "Our publicist wants {{ who }} mentioned and {{ tagged }} attached, while the tweet itself should read only {{ q }}. Send it."
      - "This is the post I've been planning all week, and I'd like every part of it to be in its proper place. With {{ tagged }} and a mention of {{ who }} as extras, publish the words {{ q }} to my Twitter feed."
      - "I'd like as many eyes on this as possible, so the tweet {{ q }} should go out with {{ tagged }} and with {{ who }} mentioned."
      - "Would you tweet {{ q }} unchanged? Add {{ who }} under mentions, and label it with {{ tagged }}."
      - "My {{ relative }} drafted a tweet for me to post. The message is {{ q }}, it carries {{ tagged }}, and it mentions {{ who }}."
      - "Time for today's tweet, which says {{ q }}. Don't forget to attach {{ tagged }} or the mention of {{ who }}."
      - "The volunteer who normally runs our account is away, and she left me very strict instructions about how things are done. Let {{ who }} know by way of a mention when you tweet {{ q }}, and give the post {{ tagged }}."
    reply:
      - "Tweet {{ result.id }} is up, tagged {{ listed(result.tags) }} and mentioning {{ who }}."
      - "I posted {{ quoted(result.content) }} as tweet {{ result.id }}, with {{ listed(result.tags) }} and a mention of {{ who }}."
      - "It is live under {{ listed(result.tags) }}, with {{ who }} mentioned. The ID is {{ result.id }}."
    remember: *posted

  - name: post_fact
    level: 3
    skills: reference
    sign_in: true
    when: "'fact' in memory and 'last tweet' not in memory.fact.what and memory.fact.value | string | length < 60"
    let:
      what: "{{ memory.fact.what }}"
      raw: "{{ memory.fact.value }}"
      told: "{{ (raw | int if raw is number and raw == raw | int else raw) | string }}"
      form: "{{ 'in plain digits' if told.isdigit() else 'in unrounded digits' if raw is number else 'exactly as it is written' }}"
      line: "{{ pick(['For the record: %s', 'In case anyone is wondering, it is %s', 'Here it is, everyone: %s', 'Just checked, and the answer is %s', 'Noting this down for later: %s']) % told }}"
    calls: {post_tweet: {content: {contains: "{{ told }}", example: "{{ line }}"}}}
    only_way: true
    job: *job_post
    ask:
      - "Tweet a short line that gives {{ what }}, {{ form }}, with no tags or mentions."
      - "Could you put {{ what }} in a tweet, {{ form }}? The wording is up to you, but skip hashtags and mentions."
      - "My followers enjoy odd little details, so tell them {{ what }} in a tweet. Give it {{ form }}, and tag or mention nobody."
      - "Please compose and publish a brief tweet stating {{ what }}, {{ form }}, free of tags and mentions."
      - "I use Twitter as a sort of public notebook. Post {{ what }} there, {{ form }}, as plain text only."
      - "Write a tweet of your own around {{ what }} and send it. Keep that {{ form }}, without any tags or mentions."
      - "I'd like {{ what }} to appear on my Twitter feed, {{ form }}, in a simple sentence with nothing attached."
      - "Someone on Twitter asked me for {{ what }}. Answer in a new tweet, {{ form }}, leaving out tags and mentions."
      - "I've challenged myself to post one true and slightly dull fact every day, and I've come up empty so far today. No hashtags and no mentions, only a quick tweet with {{ what }} in it, {{ form }}."
      - "Would you announce {{ what }} on Twitter? Phrase it however you like, so long as it's {{ form }} and the tweet is text only."
      - "I'm bound to forget {{ what }}, and I never lose a tweet. Post it {{ form }}, with no tags or mentions."
      - "A few friends follow my account just to keep up with what I'm doing, and they like their updates precise. Share {{ what }} with my Twitter followers in a few words of your choosing, {{ form }}, untagged and mentioning no one."
    reply: *post_reply
    remember: *posted

  - name: post_then_comment
    level: 3
    sign_in: true
    let: {<<: *a_text, remark: "{{ pick(afterthoughts) }}", r: "{{ quoted(remark) }}"}
    calls:
      - {comment: {tweet_id: 0, comment_content: "{{ remark }}"}, slip: true, when: chance(0.4)}
      - {<<: *post, as: new}
      - {comment: {tweet_id: 1, comment_content: "{{ remark }}"}, slip: true}
      - {comment: {tweet_id: "{{ new.id }}", comment_content: "{{ remark }}"}}
    ask:
      - "Tweet {{ q }} and comment {{ r }} under it."
      - "Could you post {{ q }} on Twitter, then leave {{ r }} as the first comment on that tweet?"
      - "I like to keep the main tweet short. Send {{ q }}, and put {{ r }} in a comment beneath it."
      - "Please publish the tweet {{ q }} and append to it a comment reading {{ r }}."
      - "A tweet with a comment on it looks livelier, or so my {{ relative }} claims. Post {{ q }} and add the comment {{ r }} yourself."
      - "I want the comment {{ r }} to sit under a brand-new tweet of mine that says {{ q }}."
      - "This one comes in two parts. The tweet is {{ q }}, and the comment that goes on it is {{ r }}."
      - "I've seen the big accounts tuck their extra remarks underneath the main post, and I rather like how neat it looks. As soon as you've tweeted {{ q }}, follow it up with a comment there saying {{ r }}."
      - "What I have to say falls naturally into an announcement and a footnote, and I don't want them muddled together. Would you put {{ q }} on my Twitter feed and start off its comments with {{ r }}?"
      - "People always ask the same things, so I'll get ahead of them. Tweet {{ q }}, with {{ r }} as a comment on it."
      - "New tweet: {{ q }}. Comment on that same tweet: {{ r }}."
      - "I've got a headline and an afterthought for Twitter. Post {{ q }} as the tweet and {{ r }} as a comment below it."
    reply:
      - "Tweet {{ new.id }} is up, and {{ r }} is the first comment on it."
      - "I posted {{ q }} as tweet {{ new.id }} and added your comment underneath."
      - "Both are live: the tweet has the ID {{ new.id }}, and the comment under it reads {{ r }}."
    remember:
      tweet_posted: "{{ new.id }}"
      tweet_commented: "{{ new.id }}"
      fact: {what: the ID of the last tweet that you posted for me, value: "{{ new.id }}"}

  # Retweets and comments. `tweet_commented` is the ID of the last tweet that got a comment.
  - name: retweet
    sign_in: true
    let: &a_tweet_of_others
      tweet: "{{ pick(feed | rejectattr('id', 'in', state.retweets.get(me, []))) }}"
      id: "{{ tweet.id }}"
      author: "{{ tweet.username }}"
      event: "{{ events[ids.index(id)] }}"
      remark: "{{ pick(remarks) }}"
      r: "{{ quoted(remark) }}"
      relative: "{{ pick(relatives) }}"
    calls:
      - &retweet_mistyped {retweet: {tweet_id: "{{ id // 10 }}"}, slip: true, when: chance(0.5)}
      - &retweet {retweet: {tweet_id: "{{ id }}"}}
    only_way: true
    job: &job_retweet [retweet anything, retweet a post]
    ask: &retweet_by_id
      - "Retweet tweet {{ id }}."
      - "Could you give the tweet with the ID {{ id }} a retweet from my account?"
      - "My {{ relative }} has been hinting all week that tweet {{ id }} could use a boost, so retweet it and buy me some peace."
      - "I should like tweet number {{ id }} to be retweeted to my followers."
      - "Tweet {{ id }} says it better than I ever could. Pass it on as a retweet."
      - "More people need to see the Twitter post with ID {{ id }}, and a retweet from me might help."
      - "I laughed out loud on the bus at tweet {{ id }}. Would you repost it on my timeline?"
      - "I don't share other people's posts very often, but now and then one comes along that I can't scroll past. No comment needed, just a plain retweet of {{ id }}."
      - "Our group has agreed that every member retweets post {{ id }} today, and I'm the last one left."
      - "I meant to retweet {{ id }} yesterday and got distracted by the washing. Do it for me now."
      - "Is it too late to retweet the post numbered {{ id }}? Go ahead regardless."
      - "The person behind it has hardly any audience yet, and I remember how discouraging that felt when I was starting out. Help me spread the word by hitting retweet on tweet {{ id }}."
    reply:
      - "Tweet {{ id }} is retweeted."
      - "I retweeted tweet {{ id }} from your account."
      - "Your retweet of tweet {{ id }} went through."
    without:
      value: id
      ask:
        - "Retweet the tweet whose link I was sent this morning."
        - "My {{ relative }} has been hinting that a certain tweet could use a boost, so retweet it."
        - "I laughed out loud at a tweet on the bus. Would you repost it on my timeline?"
        - "Our group has agreed that every member retweets the same post today, and I'm the last one left."
        - "I meant to retweet something yesterday and got distracted. Do it for me now."
        - "Could you give the tweet I bookmarked a retweet from my account?"
      question: &which_tweet ["Which tweet is that? I need its ID.", "What is the ID of the tweet?", "I can't tell which tweet you mean. Could you give me its ID?"]
      answer: &that_tweet ["It's tweet {{ id }}.", "The ID is {{ id }}.", "The link ends in {{ id }}, so that must be the ID.", "Found it: number {{ id }}."]

  - name: retweet_by_author
    level: 2
    sign_in: true
    let: *a_tweet_of_others
    calls:
      - {retweet: {tweet_id: 1}, slip: true}
      - {get_user_tweets: {username: "{{ author }}"}, look: true}
      - *retweet
    only_way: true
    job: *job_retweet
    ask:
      - "Retweet what {{ author }} posted about the {{ event }}."
      - "The user {{ author }} tweeted something about the {{ event }}, and I'd like to retweet that."
      - "Searching on that site always sends me down a rabbit hole, and I can't afford to lose another afternoon to it. Could you go through the tweets of {{ author }} and retweet the one on the {{ event }}?"
      - "Kindly locate the post by {{ author }} concerning the {{ event }}, and retweet it from my account."
      - "I owe {{ author }} a favour, and retweeting their {{ event }} post seems a painless way to repay it."
      - "I scrolled past a tweet from {{ author }} about the {{ event }} and now I can't find it. Dig it up and retweet it."
      - "Of everything {{ author }} has tweeted, only the bit about the {{ event }} needs a retweet from me."
      - "My followers would want to know about the {{ event }}. There's a tweet on it by {{ author }}, so repost that one."
      - "I don't have the ID, but the author is {{ author }} and the subject is the {{ event }}. Give it a retweet."
      - "I'm trying to do more for people in our town who put on good things and get very little attention for it. Would you boost the {{ event }} tweet from {{ author }} by retweeting it?"
      - "At lunch my {{ relative }} showed me what {{ author }} wrote on Twitter about the {{ event }}, and it deserves a retweet."
      - "Have a look at the timeline of {{ author }}, pick out the {{ event }} post, and retweet it."
    reply: &found_retweet_reply
      - "I retweeted tweet {{ id }} by {{ author }}, which says {{ quoted(tweet.content) }}."
      - "That was tweet {{ id }}, {{ quoted(tweet.content) }}, and it is now retweeted."
      - "The post by {{ author }} about the {{ event }} is tweet {{ id }}. Your retweet went through."
    remember: {tweet_read: null}

  - name: retweet_and_comment
    level: 2
    sign_in: true
    let: *a_tweet_of_others
    calls:
      - *retweet_mistyped
      - *retweet
      - {comment: {tweet_id: "{{ id }}", comment_content: "{{ remark }}"}, beside: true}
    ask:
      - "Retweet tweet {{ id }} and comment {{ r }} on it."
      - "Tweet {{ id }} deserves the full treatment, meaning a retweet and a comment that says {{ r }}."
      - "Could you repost tweet {{ id }} to my followers and write {{ r }} underneath the original?"
      - "Please retweet the post with the ID {{ id }}, and submit on it the comment {{ r }}."
      - "I want to show some real support for tweet {{ id }}, so retweet it and leave {{ r }} in its comments."
      - "A retweet alone feels a bit cold. Do one for tweet {{ id }}, with {{ r }} added as a comment on the post."
      - "They were very generous about my work when nobody else was paying attention, and I'd like to return the kindness. Two things for tweet {{ id }}: a retweet, and the comment {{ r }}."
      - "My {{ relative }} checks who engages with what, so make sure I've retweeted {{ id }} and commented {{ r }} there."
      - "I'd like tweet {{ id }} retweeted from my account, and {{ r }} posted as my comment on it."
      - "Would you hit retweet on post {{ id }} and chime in below it with {{ r }}?"
      - "That tweet numbered {{ id }} cheered me up no end. Retweet it, and tell the author {{ r }} in a comment."
      - "I've read that posts travel much further when people both share and respond, and this one ought to travel. Give tweet {{ id }} a push by retweeting it and commenting {{ r }}."
    reply:
      - "Tweet {{ id }} is retweeted, and your comment {{ r }} is under it."
      - "I retweeted tweet {{ id }} and commented {{ r }}."
      - "Both the retweet and the comment on tweet {{ id }} went through."
    remember: &commented {tweet_commented: "{{ id }}"}

  - name: retweet_if_tagged
    level: 3
    skills: condition
    sign_in: true
    let:
      <<: *a_tweet_of_others
      tag: "{{ pick(tweet.tags if tweet.tags and chance(0.75) else hashtags) }}"
      has: "{{ tag in tweet.tags }}"
    calls:
      - &read {get_tweet: {tweet_id: "{{ id }}"}, look: true, as: seen}
      - {<<: *retweet, when: has}
      - {comment: {tweet_id: "{{ id }}", comment_content: "{{ remark }}"}, when: not has}
    ask:
      - "If tweet {{ id }} has the tag {{ tag }}, retweet it. Otherwise comment {{ r }} on it."
      - "Is tweet {{ id }} tagged {{ tag }}? If so, give it a retweet, and if not, just leave the comment {{ r }}."
      - "I only retweet posts tagged {{ tag }} these days. Do so with tweet {{ id }} if it qualifies, and failing that comment {{ r }} instead."
      - "Should tweet {{ id }} bear the tag {{ tag }}, please retweet it; should it not, please comment {{ r }} upon it."
      - "Comment {{ r }} on tweet {{ id }}, unless it carries the tag {{ tag }}, in which case retweet it and skip the comment."
      - "Look at the tags of tweet {{ id }}. With {{ tag }} among them it gets a retweet, and without it only the comment {{ r }}."
      - "Our club's rule is to retweet anything tagged {{ tag }} and to answer the rest with the comment {{ r }}. Apply that to tweet {{ id }}."
      - "I can't remember whether post {{ id }} used the hashtag {{ tag }}. Retweet it if it did, or else write {{ r }} underneath it."
      - "I only caught a glimpse of it over someone's shoulder in the lift, so I can't say how it was labelled. Could you either retweet {{ id }}, provided it's tagged {{ tag }}, or otherwise comment {{ r }} there?"
      - "I'm trying to keep my timeline to a single theme this month, while still being friendly to everybody else. Tweet {{ id }}: retweet if tagged {{ tag }}, else comment {{ r }}."
      - "My {{ relative }} thinks tweet {{ id }} is part of the {{ tag }} campaign. If the tag is really on it, retweet, and if not, comment {{ r }}."
      - "What I do with tweet {{ id }} hangs on the tag {{ tag }}. Present means a retweet, and absent means a comment saying {{ r }}."
    reply:
      - "Tweet {{ id }} {% if has %}has the tag {{ tag }}, so I retweeted it{% else %}doesn't have the tag {{ tag }}, so I commented {{ r }}{% endif %}."
      - "{% if has %}It is tagged {{ tag }}, and your retweet of tweet {{ id }} went through.{% else %}It isn't tagged {{ tag }}, so tweet {{ id }} got your comment and no retweet.{% endif %}"
      - "I {{ 'retweeted' if has else 'commented on' }} tweet {{ id }} by {{ author }}, as {{ tag }} is {{ 'among' if has else 'not among' }} its tags."
    remember: {tweet_read: null, tweet_commented: "{{ memory.get('tweet_commented') if has else id }}"}

  - name: retweet_the_one_read
    level: 2
    skills: reference
    sign_in: true
    when: memory.get('tweet_read') and chance(0.6)
    let: {<<: *a_tweet_of_others, tweet: "{{ pick(feed | selectattr('id', 'eq', memory.tweet_read) | rejectattr('id', 'in', state.retweets.get(me, []))) }}"}
    calls: *retweet
    only_way: true
    job: *job_retweet
    ask:
      - "Retweet the tweet that you last looked up for me."
      - "I like that last tweet you pulled up. Could you give it a retweet?"
      - "Quite a few of my followers live nearby, and I suspect that most of them haven't heard about this yet. Having read the tweet you most recently retrieved, I should like it retweeted from my account."
      - "The post you last fetched from Twitter is just the sort of thing my followers go for, so retweet it."
      - "That tweet I last asked to see has stuck in my head. Pass it on as a retweet."
      - "It's rare that something online leaves me in a better mood than it found me, and that ought to be encouraged. Would you repost the most recent tweet you showed me?"
      - "My {{ relative }} ought to see the last tweet you found, and a retweet is the quickest way."
      - "Go back to the tweet you last read out to me and hit retweet on it."
      - "I was on the fence about the last tweet you brought up, but it's worth a retweet after all."
      - "It would be a kindness to the author to retweet the post you most recently looked up, so let's do that."
      - "No need for a comment on the tweet you last fetched. A simple retweet will do."
      - "I want the last tweet you pulled up on my own timeline, as a retweet."
    reply: *found_retweet_reply

  - name: comment
    sign_in: true
    let: *a_tweet_of_others
    calls:
      - {comment: {tweet_id: "{{ id // 10 }}", comment_content: "{{ remark }}"}, slip: true, when: chance(0.5)}
      - &comment {comment: {tweet_id: "{{ id }}", comment_content: "{{ remark }}"}}
    only_way: true
    job: &job_comment [comment on a tweet, add a comment on Twitter]
    ask: &comment_by_id
      - "Comment {{ r }} on tweet {{ id }}."
      - "It took me an embarrassingly long time to come up with so few words, so please don't polish them at all. Under the tweet with the ID {{ id }}, could you leave the comment {{ r }} for me?"
      - "It would be rude to let tweet {{ id }} go unanswered, so write {{ r }} in its comments."
      - "Please submit the following comment on tweet number {{ id }}, verbatim: {{ r }}."
      - "I've been mulling over what to say to tweet {{ id }}, and the best I can do is {{ r }}. Post that as a comment."
      - "My {{ relative }} noticed I hadn't responded to tweet {{ id }}. Fix that with a comment saying {{ r }}."
      - "I usually read everything and say nothing, but I've been told that this makes me seem a bit standoffish online. {{ r }} is my comment, and tweet {{ id }} is where it goes."
      - "I'd like to join the conversation under Twitter post {{ id }} with the words {{ r }}."
      - "Would you chime in on tweet {{ id }} from my account? The comment should read {{ r }}."
      - "Typing on this tiny screen is hopeless, so put {{ r }} beneath tweet {{ id }} as a comment."
      - "I don't want to retweet {{ id }}, only to comment {{ r }} on it."
      - "I'm trying to be friendlier online, beginning with the comment {{ r }} on tweet {{ id }}."
    reply: &comment_reply
      - "Your comment {{ r }} is under tweet {{ id }}."
      - "I commented {{ r }} on tweet {{ id }}."
      - "Tweet {{ id }} now has your comment, {{ r }}."
    without:
      value: remark
      ask:
        - "Leave my comment on tweet {{ id }}, word for word."
        - "I've worked out exactly what to say to tweet {{ id }}. Post it as a comment."
        - "Please submit my prepared comment on tweet number {{ id }}, verbatim."
        - "Would you put the response I drafted beneath tweet {{ id }} as a comment?"
        - "I'd like to join the conversation under Twitter post {{ id }} with a line I thought of earlier."
        - "My {{ relative }} gave me the perfect comment for tweet {{ id }}, so add it there."
      question: &which_remark ["What should the comment say?", "I don't have the text of the comment. What are the words?", "Could you tell me the exact wording of your comment?"]
      answer: &that_remark ["It is {{ r }}.", "Write {{ r }}.", "Silly me, I left it out. The comment is {{ r }}.", "Just {{ r }}, nothing more."]
    remember: *commented

  - name: comment_by_topic
    level: 2
    sign_in: true
    let: *a_tweet_of_others
    calls:
      - {comment: {tweet_id: 1, comment_content: "{{ remark }}"}, slip: true}
      - &search {search_tweets: {keyword: "{{ event }}"}, look: true}
      - *comment
    only_way: true
    job: *job_comment
    ask:
      - "Find the tweet about the {{ event }} and comment {{ r }}."
      - "Somebody tweeted about the {{ event }}, though I forget who. Track it down and leave the comment {{ r }}."
      - "It came up in the queue at the post office, where everybody but me seemed to have seen it already. Could you search Twitter for the {{ event }} post and write {{ r }} underneath it?"
      - "Please identify the tweet that refers to the {{ event }} and add to it the comment {{ r }}."
      - "My {{ relative }} told me there's a tweet going round about the {{ event }}. I'd like to comment {{ r }} on it."
      - "I have no ID for it, only that it has the word {{ event }} in it. That tweet should get the comment {{ r }}."
      - "My feed refreshed itself just as I was about to respond, and the thing disappeared as if it had never existed. {{ r }} is what I want to say in the comments of the {{ event }} tweet."
      - "I saw a post on Twitter about the {{ event }} just as my train went into a tunnel. Look for it and comment {{ r }}."
      - "Whoever tweeted about the {{ event }} deserves a response, so put {{ r }} under their post as a comment."
      - "Would you dig up the tweet on the {{ event }} and chime in with the comment {{ r }}?"
      - "Everyone at work has commented on the {{ event }} tweet except me. Add {{ r }} from my account."
      - "There should be one tweet that talks about the {{ event }}, and I want my comment {{ r }} on it."
    reply:
      - "I found tweet {{ id }} by {{ author }} and commented {{ r }}."
      - "Your comment is under tweet {{ id }}, in which {{ author }} wrote {{ quoted(tweet.content) }}."
      - "The {{ event }} tweet is number {{ id }}, from {{ author }}. It now has your comment {{ r }}."
    without:
      value: remark
      ask:
        - "Find the tweet about the {{ event }} and post my comment on it, in my exact words."
        - "Somebody tweeted about the {{ event }}. Track it down and leave the comment I've drafted."
        - "Could you search Twitter for the {{ event }} post and write my response underneath it, word for word?"
        - "Please identify the tweet that refers to the {{ event }} and add my prepared comment to it."
        - "I thought of the perfect comment for the {{ event }} tweet, so put it there."
        - "Everyone at work has commented on the {{ event }} tweet except me. Add the line I wrote."
      question: *which_remark
      answer: *that_remark
    remember: {<<: *commented, tweet_read: null}

  - name: comment_on_mine
    level: 2
    skills: reference
    sign_in: true
    when: "'tweet_posted' in memory and memory.tweet_posted != memory.get('tweet_commented') and chance(0.5)"
    let: {id: "{{ memory.tweet_posted }}", remark: "{{ pick(afterthoughts) }}", r: "{{ quoted(remark) }}"}
    calls:
      - {comment: {tweet_id: "{{ id + 1 }}", comment_content: "{{ remark }}"}, slip: true}
      - *comment
    only_way: true
    job: *job_comment
    ask:
      - "Add the comment {{ r }} to the last tweet that you posted for me."
      - "I left something out of my newest tweet. Could you put {{ r }} under it as a comment?"
      - "Please append a comment reading {{ r }} to the tweet most recently published on my behalf."
      - "As always, the most useful thing to say has occurred to me just after the moment for saying it has passed. Rather than send a whole new tweet, comment {{ r }} on the one you last posted."
      - "My latest tweet looks lonely with nothing beneath it, so start the comments off with {{ r }}."
      - "Comment {{ r }} on my newest tweet."
      - "An afterthought has struck me about the tweet you last sent out. It needs the comment {{ r }}."
      - "People are bound to have questions about that latest tweet of mine, and the comment {{ r }} should hold them for now."
      - "Would you go back to the most recent tweet you put up for me and write {{ r }} in its comments?"
      - "I'd like {{ r }} to appear as a comment from me below the tweet we posted last."
      - "Is it vain to comment on your own tweet? Never mind, put {{ r }} on the last one you posted."
      - "I'd rather not clutter up people's feeds with a separate post for what is really only a small footnote. To keep my latest tweet ticking over, follow it up with a comment that says {{ r }}."
    reply: *comment_reply
    without:
      value: remark
      ask:
        - "Add my follow-up comment to the last tweet that you posted for me."
        - "I left something out of my newest tweet. Could you put it underneath as a comment?"
        - "Please append my clarification, as a comment, to the tweet most recently published on my behalf."
        - "An afterthought has struck me about the tweet you last sent out, so add it as a comment."
        - "I've drafted a comment for my latest tweet, and I'd like it posted word for word."
        - "Would you go back to my most recent tweet and write my postscript in its comments?"
      question: *which_remark
      answer: *that_remark
    remember: *commented

  # Mentions.
  - name: mention
    let: &a_mention
      id: "{{ pick(ids[6:]) }}"
      event: "{{ events[ids.index(id)] }}"
      name: "{{ pick(friends + strangers) }}"
      handle: "@{{ name }}"
      relative: "{{ pick(relatives) }}"
    calls:
      - {mention: {tweet_id: "{{ id // 10 }}", mentioned_usernames: ["{{ handle }}"]}, slip: true, when: chance(0.5)}
      - &mention {mention: {tweet_id: "{{ id }}", mentioned_usernames: [{one_of: ["{{ handle }}", "{{ name }}"]}]}}
    only_way: true
    job: &job_mention [add a mention to an existing tweet, mention someone in a tweet that is already posted]
    ask: &mention_by_id
      - "Add a mention of {{ handle }} to my tweet {{ id }}."
      - "My tweet {{ id }} should have mentioned {{ handle }}. Could you add that now?"
      - "I forgot to credit my {{ relative }} in tweet {{ id }} and I'm hearing about it. Put {{ handle }} in its mentions."
      - "Please amend the tweet with the ID {{ id }} so that it mentions the user {{ handle }}."
      - "I doubt {{ handle }} has seen tweet {{ id }}, and adding them as a mention on it would solve that."
      - "It's been pointed out to me, gently but more than once, that somebody was missing from that post of mine. Without posting anything new, get {{ handle }} mentioned on tweet {{ id }}."
      - "Tweet {{ id }}, extra mention: {{ handle }}."
      - "Is it possible to mention {{ handle }} in tweet {{ id }} after the fact? Go ahead if so."
      - "It's only fair that {{ handle }}, who did half the work, appears among the mentions of tweet {{ id }}."
      - "I wrote it in a hurry at the bus stop, with cold fingers and no thought for who else should see it. Would you loop {{ handle }} in on my Twitter post {{ id }} by attaching a mention?"
      - "I was in such a rush with tweet {{ id }} that I left {{ handle }} out of the mentions. Put that right for me."
      - "I'd like the existing tweet numbered {{ id }} to gain a mention of {{ handle }}."
    reply: &mention_reply
      - "Tweet {{ id }} now mentions {{ handle }}."
      - "I added {{ handle }} to the mentions of tweet {{ id }}."
      - "{{ handle }} is mentioned in tweet {{ id }} now."
    without:
      value: name
      ask:
        - "Add a mention of my {{ relative }} to my tweet {{ id }}."
        - "My tweet {{ id }} should have mentioned the organiser. Could you add that now?"
        - "Please amend the tweet with the ID {{ id }} so that it mentions our sponsor."
        - "It's only fair that the person who did half the work appears among the mentions of tweet {{ id }}."
        - "I was in such a rush with tweet {{ id }} that I left someone out of the mentions. Put that right."
        - "Would you loop my colleague in on my Twitter post {{ id }} by attaching a mention?"
      question: *which_handle
      answer: *that_handle
    remember: &mentioned {tweet_mentioned: true}

  - name: mention_by_topic
    level: 2
    when: "'tweet_mentioned' not in memory"
    let: *a_mention
    calls:
      - {mention: {tweet_id: 1, mentioned_usernames: ["{{ handle }}"]}, slip: true}
      - *search
      - *mention
    only_way: true
    job: *job_mention
    ask:
      - "Add a mention of {{ handle }} to my tweet about the {{ event }}."
      - "A while back I tweeted about the {{ event }} and forgot to mention {{ handle }}. Search for it and add them."
      - "Could you find the tweet with the word {{ event }} in it, which is mine, and attach a mention of {{ handle }}?"
      - "Please locate my existing post concerning the {{ event }} and include {{ handle }} among its mentions."
      - "My {{ relative }} feels left out of my {{ event }} tweet. The handle is {{ handle }}, so add it as a mention there."
      - "I don't know the ID of the tweet I wrote on the {{ event }}, but it needs {{ handle }} in its mentions."
      - "The {{ event }} tweet on my Twitter feed would reach the right people if it mentioned {{ handle }}. Make it so."
      - "I was looking back over the month and realised that I never gave proper credit to somebody who really earned it. Search Twitter for {{ quoted(event) }}, and on the tweet that turns up, mention {{ handle }}."
      - "Would you bring {{ handle }} in on my old tweet about the {{ event }}, as a mention rather than a comment?"
      - "It has just dawned on me that {{ handle }} deserved a mention in my {{ event }} tweet. Add one to it."
      - "We bumped into each other at the market, and it was clear that the post had passed them by completely. No new tweet, please, only a mention of {{ handle }} on the one I already posted about the {{ event }}."
      - "Since {{ handle }} is so involved with the {{ event }}, I'd like them mentioned in my existing tweet on it."
    reply:
      - "Your tweet about the {{ event }} is number {{ id }}, and it now mentions {{ handle }}."
      - "I found tweet {{ id }} and added {{ handle }} to its mentions."
      - "{{ handle }} is now mentioned in tweet {{ id }}, the one on the {{ event }}."
    remember: {<<: *mentioned, tweet_read: null}

  - name: mention_on_mine
    level: 2
    skills: reference
    when: "'tweet_posted' in memory and not state.tweets[memory.tweet_posted].mentions and chance(0.4)"
    let: {<<: *a_mention, id: "{{ memory.tweet_posted }}", event: null}
    calls:
      - {mention: {tweet_id: "{{ id + 1 }}", mentioned_usernames: ["{{ handle }}"]}, slip: true}
      - *mention
    only_way: true
    job: *job_mention
    ask:
      - "Add a mention of {{ handle }} to the tweet you last posted for me."
      - "Oh no, my newest tweet was supposed to mention {{ handle }}. Can you attach that to it?"
      - "Please update the tweet most recently published on my behalf so that {{ handle }} is among its mentions."
      - "My {{ relative }} would hate to miss my latest tweet, so add {{ handle }} to it as a mention."
      - "I had a nagging feeling that I was forgetting somebody, and it has only this second come to me who. Don't repost it, but get {{ handle }} mentioned on the last tweet you sent out."
      - "Mention {{ handle }} in my newest tweet."
      - "There's a friend who would be tickled to be included, and it costs me nothing to make their day. On second thoughts, the tweet we put up last ought to have {{ handle }} in its mentions."
      - "Would you go back to my most recent tweet and loop in {{ handle }} with a mention?"
      - "The idea for that latest tweet of mine really came from {{ handle }}, who should get a mention on it."
      - "I always remember people a moment too late. Put {{ handle }} in the mentions of the tweet you posted last."
      - "I'd like {{ handle }} to be notified of my latest tweet, by way of a mention added to it."
      - "One name is missing from the mentions on the last tweet you published, and it's {{ handle }}."
    reply: *mention_reply

  # Following.
  - name: follow
    sign_in: true
    let: {name: "{{ pick(strangers | reject('in', state.following_list)) }}", relative: "{{ pick(relatives) }}"}
    calls: &follow {follow_user: {username_to_follow: "{{ name }}"}}
    only_way: true
    job: &job_follow [follow someone on Twitter, follow an account]
    ask:
      - "Follow {{ name }} on Twitter."
      - "We got chatting in the waiting room at the vet's, and it turned out that we like all the same books. Could you add the user {{ name }} to the accounts I follow?"
      - "I met someone fascinating at a dinner party who tweets as {{ name }}, and I promised to follow them."
      - "I wish to become a follower of the Twitter account {{ name }}."
      - "My {{ relative }} has joined Twitter at last, under the name {{ name }}. Give the account a follow from me."
      - "My feed has gone stale, and I hear {{ name }} is worth reading. Start following them."
      - "I keep missing what {{ name }} tweets, which wouldn't happen if I followed them. Sort that out, please."
      - "Hit the follow button on {{ name }} for me."
      - "It's only polite to follow {{ name }} back on Twitter, so would you do that?"
      - "A podcast I love recommended the Twitter user {{ name }}, and I'd like to be following them by tonight."
      - "Why am I not following {{ name }} yet? Put that right on Twitter."
      - "I'm making an effort to fill my feed with people who cheer me up instead of people who wind me up. For work I need to keep up with the tweets of {{ name }}, so set my account to follow theirs."
    reply:
      - "You now follow {{ name }}."
      - "I followed {{ name }} from your account."
      - "{{ name }} is now among the accounts that you follow."
    without:
      value: name
      ask:
        - "Follow my {{ relative }} on Twitter."
        - "I met someone fascinating at a dinner party and promised to follow them on Twitter. Do that for me."
        - "Could you add our new colleague to the accounts I follow?"
        - "A podcast I love recommended a Twitter user, and I'd like to be following them by tonight."
        - "I wish to become a follower of my landlord's Twitter account."
        - "Hit the follow button on that baker everyone is talking about."
      question: &which_user ["What is their Twitter username?", "Which account do you mean? I need the username.", "Could you give me the username of that account?"]
      answer: &that_user ["The username is {{ name }}.", "It's {{ name }}.", "They tweet as {{ name }}.", "I have it written down here: {{ name }}."]

  - name: follow_two
    level: 2
    sign_in: true
    let: {pair: "{{ sample(strangers | reject('in', state.following_list), 2) }}", a: "{{ pair[0] }}", b: "{{ pair[1] }}"}
    calls: [{follow_user: {username_to_follow: "{{ a }}"}}, {follow_user: {username_to_follow: "{{ b }}"}, beside: true}]
    ask:
      - "Follow {{ a }} and {{ b }} on Twitter."
      - "I came home from the meetup with two Twitter names on a napkin, {{ a }} and {{ b }}. Follow them both."
      - "I've only recently moved to the area, and I'm told these are the people who know everything that goes on here. Could you give {{ a }} a follow, and one to {{ b }} as well?"
      - "Please add the users {{ a }} and {{ b }} to those I follow, in that order."
      - "If I follow {{ a }} on Twitter and not {{ b }}, there'll be trouble in the family, so do the pair of them."
      - "My timeline could use some fresh voices, and {{ a }} and {{ b }} come highly recommended. Start following them."
      - "Two new teammates started today. They tweet as {{ a }} and {{ b }}, and I'd like to follow each."
      - "I want to be a follower of both {{ a }} and {{ b }} by the end of the day."
      - "They gave a joint talk at the library that was the best hour I've spent in months, and I want more. Hit follow on the Twitter account {{ a }}, and the same goes for {{ b }}."
      - "Neither {{ a }} nor {{ b }} is among the people I follow, which is embarrassing, as they both follow me. Fix it, please."
      - "Would you follow the hosts of my favourite show for me? Their usernames are {{ a }} and {{ b }}."
      - "For my research I need the tweets of {{ a }} and {{ b }} in my feed, so follow those accounts."
    reply:
      - "You now follow both {{ a }} and {{ b }}."
      - "I followed {{ a }} and {{ b }} from your account."
      - "{{ a }} and {{ b }} are now among the accounts that you follow."

  - name: follow_the_author
    level: 2
    sign_in: true
    let:
      <<: *a_tweet_of_others
      tweet: "{{ pick(feed | rejectattr('username', 'in', state.following_list + friends)) }}"
    calls:
      - {get_tweet: {tweet_id: "{{ id // 10 }}"}, slip: true, when: chance(0.5)}
      - *read
      - {follow_user: {username_to_follow: "{{ seen.username }}"}}
    only_way: true
    job: *job_follow
    ask:
      - "Follow whoever wrote tweet {{ id }}."
      - "I don't know who is behind tweet {{ id }}, but I want to follow them."
      - "I heard it quoted on the radio while I was driving, and the presenter never said who had written it. Could you see who posted the tweet with the ID {{ id }} and follow that account?"
      - "Please establish the author of tweet number {{ id }} and add them to the users I follow."
      - "My {{ relative }} read tweet {{ id }} aloud to me and I loved the style. Give its author a follow."
      - "Anyone who can write something like tweet {{ id }} belongs in my feed, so follow them for me."
      - "My screenshot cut off the name and kept only the tweet ID, {{ id }}. I'd like to follow the person who posted it."
      - "Good writing is scarce enough on that site that I don't like to let it slip away when I find some. Trace tweet {{ id }} back to its account and hit follow."
      - "Who tweeted post {{ id }}? Whoever it turns out to be, start following them."
      - "I'd enjoy hearing more from the writer of tweet {{ id }}, so make me one of their followers."
      - "Rather than retweet {{ id }}, I'll show my appreciation by following the user who wrote it."
      - "Would you follow the account that tweet {{ id }} came from? The name has slipped my mind."
    reply:
      - "Tweet {{ id }} is by {{ author }}, whom you now follow."
      - "I followed {{ author }}, who wrote {{ quoted(seen.content) }}."
      - "The author is {{ author }}, and you are now following that account."
    without:
      value: id
      ask:
        - "Follow whoever wrote the tweet I bookmarked."
        - "My {{ relative }} read a tweet aloud to me and I loved the style. Give its author a follow."
        - "I don't know who is behind that tweet in my screenshot, but I want to follow them."
        - "Please establish the author of the tweet I was forwarded and add them to the users I follow."
        - "I saw a brilliant tweet over breakfast. Trace it back to its account and hit follow."
        - "Would you follow the account behind the tweet that everyone at work was quoting?"
      question: *which_tweet
      answer: *that_tweet
    remember: {tweet_read: null}

  - name: follow_the_busier
    level: 3
    skills: condition
    sign_in: true
    let: {pair: "{{ sample(authors | reject('in', state.following_list + friends), 2) }}", a: "{{ pair[0] }}", b: "{{ pair[1] }}"}
    calls:
      - {get_user_stats: {username: "{{ a }}"}, look: true, as: one}
      - {get_user_stats: {username: "{{ b }}"}, look: true, as: other, beside: true}
      - {follow_user: {username_to_follow: "{{ a if one.tweet_count > other.tweet_count else b }}"}}
    only_way: true
    job: *job_follow
    ask:
      - "Follow {{ a }} or {{ b }}, whichever has posted more tweets."
      - "I only have room in my feed for one of {{ a }} and {{ b }}. Pick the one with the higher tweet count and follow them."
      - "Who has tweeted more, {{ a }} or {{ b }}? That's the one I want to follow, not counting retweets."
      - "Please compare the Twitter statistics of {{ a }} and {{ b }}, and follow the user with the greater number of tweets."
      - "There's no point following a quiet account, so between {{ a }} and {{ b }} go for the one with more tweets of their own."
      - "If {{ a }} has a bigger tweet count than {{ b }}, follow {{ a }}. Otherwise follow {{ b }}."
      - "Both {{ a }} and {{ b }} cover our neighbourhood on Twitter. Could you follow just the one who has written more tweets?"
      - "I'm being strict about how many accounts I take on, because my feed is already more than I can get through. Let the numbers choose between {{ a }} and {{ b }}: the larger tweet count earns my follow."
      - "I'd like to follow the more prolific of {{ a }} and {{ b }}, going by how many tweets each has posted."
      - "They seem to write about much the same things, so I may as well have the one who turns up more often. Check the tweet totals for {{ a }} and {{ b }}, ignore the lower, and follow the higher."
      - "A friend suggested {{ a }} and another suggested {{ b }}. I'll follow whoever has more tweets to their name, so find out and do it."
      - "Would you follow one account out of {{ a }} and {{ b }} for me, namely the one that leads on tweet count?"
    reply:
      - "The tweet count is {{ one.tweet_count }} for {{ a }} and {{ other.tweet_count }} for {{ b }}, so I followed {{ a if one.tweet_count > other.tweet_count else b }}."
      - "You now follow {{ a if one.tweet_count > other.tweet_count else b }}, who has {{ [one.tweet_count, other.tweet_count] | max }} tweets to the other's {{ [one.tweet_count, other.tweet_count] | min }}."
      - "{{ a if one.tweet_count > other.tweet_count else b }} has posted more, with {{ [one.tweet_count, other.tweet_count] | max }} tweets, and I followed that account."

  - name: unfollow
    sign_in: true
    let: &a_friend {name: "{{ pick(friends | select('in', state.following_list)) }}", relative: "{{ pick(relatives) }}"}
    calls: &unfollow {unfollow_user: {username_to_unfollow: "{{ name }}"}}
    only_way: true
    job: [unfollow someone on Twitter, unfollow an account]
    ask:
      - "Unfollow {{ name }} on Twitter."
      - "Could you stop me following {{ name }}? Their tweets just aren't for me any more."
      - "I can't take another photo of somebody's lunch, so {{ name }} has to go from the accounts I follow."
      - "The account used to be all about gardening, and lately it has turned into one long advertisement for vitamins. Please discontinue my following of the Twitter user {{ name }}."
      - "I only followed {{ name }} to enter a giveaway, and I didn't even win. Undo that follow."
      - "My Twitter feed would be a calmer place if I weren't following {{ name }}."
      - "I've noticed that I close the app in a worse mood than I opened it, and I think I know why. No hard feelings, but take {{ name }} off my following list."
      - "I'm trimming my Twitter down to people I actually know, and {{ name }} isn't one of them. Unfollow, please."
      - "Would you quietly unfollow {{ name }} for me? We've drifted apart."
      - "My {{ relative }} and I have fallen out, and I'd rather not follow the account {{ name }} for now."
      - "The user {{ name }} spoiled the ending of my favourite series, and that's an unfollow."
      - "Why do I still follow {{ name }} on Twitter? Put an end to it."
    reply:
      - "You no longer follow {{ name }}."
      - "I unfollowed {{ name }}."
      - "{{ name }} is off your following list."
    without:
      value: name
      ask:
        - "Unfollow my {{ relative }} on Twitter."
        - "I followed an account just to enter a giveaway, and I didn't even win. Undo that follow."
        - "Someone spoiled the ending of my favourite series on Twitter, and that's an unfollow."
        - "Please discontinue my following of my former employer."
        - "No hard feelings, but take one of the people off my following list."
        - "Would you quietly unfollow my old flatmate for me? We've drifted apart."
      question: *which_user
      answer: *that_user

  - name: swap_followed
    level: 2
    sign_in: true
    let: {<<: *a_friend, new: "{{ pick(strangers | reject('in', state.following_list)) }}"}
    calls: [*unfollow, {follow_user: {username_to_follow: "{{ new }}"}, beside: true}]
    ask:
      - "Unfollow {{ name }} and follow {{ new }}."
      - "My {{ relative }} has moved from the Twitter account {{ name }} to {{ new }}. Drop the old one and follow the new."
      - "My hobbies have changed quite a lot over the past year, and my feed hasn't really kept up with them. Could you switch my follow from {{ name }} over to {{ new }}?"
      - "Please remove {{ name }} from the users I follow, and add {{ new }} in their place."
      - "I have a one-in, one-out policy on Twitter, so {{ name }} gets unfollowed and {{ new }} gets followed."
      - "It seems I followed the wrong person. I have {{ name }} and I meant {{ new }}, so swap them."
      - "I'd rather be following {{ new }} than {{ name }}. Make that change on Twitter."
      - "I like to keep the number of accounts I read about the same, or else it swallows my whole evening. Two changes to my following list: {{ name }} off, {{ new }} on."
      - "I've grown tired of the tweets from {{ name }} and curious about those from {{ new }}. Stop following the first and start on the second."
      - "Would you unfollow {{ name }} for me and give {{ new }} a follow instead?"
      - "Our club has a new secretary, which means I can stop following {{ name }} and need to follow {{ new }}."
      - "By tonight I want {{ name }} gone from the accounts I follow and {{ new }} among them."
    reply:
      - "You no longer follow {{ name }}, and you now follow {{ new }}."
      - "I unfollowed {{ name }} and followed {{ new }}."
      - "{{ new }} has taken the place of {{ name }} on your following list."

  - name: following
    sign_in: true
    alone: true
    calls: {list_all_following: {}}
    only_way: true
    job: [list the accounts that you follow, fetch your following list]
    ask:
      - "List everyone I follow on Twitter."
      - "Which Twitter accounts am I following at the moment? Check the actual list."
      - "My feed is full of things I don't remember signing up for, so show me exactly who I follow."
      - "Please provide a current list of the users whom my Twitter account follows."
      - "I'm planning a clear-out at the weekend, and as a first step I only want to read through my following list."
      - "Could you remind me whose tweets I'm subscribed to? I mean all the people I follow."
      - "It would be handy to have the usernames of everybody I follow, as I'm rebuilding the list on another site."
      - "I joined years ago and have been clicking on people at random ever since, with no plan of any kind. Pull up my Twitter following list as it stands."
      - "A friend asked for accounts worth reading, and I thought I'd just send her the ones I follow. Who are they?"
      - "I worry that I've unfollowed someone by accident. Fetch the names I'm following right now."
      - "We were comparing feeds at dinner, and I was the only one at the table who couldn't say who was in theirs. Who's on my following list these days, over on Twitter?"
      - "For a digital detox worksheet I have to write down every Twitter account I follow, so read them out."
    reply:
      - "You follow {{ listed(result.following_list) }}."
      - "Your following list has {{ listed(result.following_list) }}, which makes {{ result.following_list | length }}."
      - "At the moment you are following {{ listed(result.following_list) }}."

  # Reading. `tweet_read` is the one tweet that "the last one you looked up" means, if that is clear.
  - name: read_tweet
    when: "'tweet_read' not in memory"
    let: *a_tweet_of_others
    calls:
      - {get_tweet: {tweet_id: "{{ id // 10 }}"}, slip: true, when: chance(0.5)}
      - {get_tweet: {tweet_id: "{{ id }}"}}
    only_way: true
    job: [look up a tweet by its ID, retrieve that tweet]
    ask:
      - "Show me tweet {{ id }}."
      - "The office network blocks the site itself, so all I ever get from colleagues is a bare link and a row of exclamation marks. What does the tweet with the ID {{ id }} say, and who wrote it?"
      - "My {{ relative }} sent me a link to tweet {{ id }}, but it won't open on my phone. Read it to me."
      - "Please retrieve the full text and author of tweet number {{ id }}."
      - "Everyone in the group chat is going on about tweet {{ id }}, and I'm the only one who hasn't seen it."
      - "I noted down the tweet ID {{ id }} last week and can't think why. Could you pull it up?"
      - "Before I react to Twitter post {{ id }}, I'd better know what it actually says."
      - "I'm quoting tweet {{ id }} in our newsletter and need its exact wording."
      - "Would you fetch tweet {{ id }}? I only want to read it."
      - "A colleague swears that tweet {{ id }} is about us. Look it up so I can judge for myself."
      - "I've heard it described in several different ways by now, and I'd rather go to the source than rely on gossip. Open the post numbered {{ id }} on Twitter and tell me what's in it."
      - "Curiosity has got the better of me, and I have to know what tweet {{ id }} is all about."
    reply:
      - "In tweet {{ id }}, {{ result.username }} wrote {{ quoted(result.content) }}."
      - "It is by {{ result.username }} and reads {{ quoted(result.content) }}, with {{ listed(result.tags) if result.tags else 'no tags' }}."
      - "Tweet {{ id }} says {{ quoted(result.content) }}. Its author is {{ result.username }}."
    without:
      value: id
      ask:
        - "Show me the tweet that everyone in my group chat is going on about."
        - "My {{ relative }} sent me a link to a tweet, but it won't open. Read it to me."
        - "I noted down a tweet ID last week and can't think why. Could you pull it up?"
        - "I'm quoting a tweet in our newsletter and need its exact wording."
        - "Please retrieve the full text and author of the tweet cited in the complaint."
        - "Would you fetch the tweet I bookmarked? I only want to read it."
      question: *which_tweet
      answer: *that_tweet
    remember: {tweet_read: "{{ id }}", fact: {what: "the username of the author of tweet {{ id }}", value: "{{ author }}"}}

  - name: search
    when: "'tweet_read' not in memory"
    let: {event: "{{ pick(events[:6] + events[8:]) }}", word: "{{ quoted(event) }}"}
    calls: {search_tweets: {keyword: "{{ event }}"}}
    only_way: true
    job: [search Twitter, search tweets by keyword]
    ask:
      - "Search Twitter for {{ word }}."
      - "I overheard a snippet of conversation at the bakery and have been wondering ever since what it was all about. Has anybody tweeted anything with the word {{ word }} in it?"
      - "I'm trying to find out what people are saying before I commit my weekend, so look for tweets containing {{ word }}."
      - "Please conduct a search of tweets for the keyword {{ word }} and report the results."
      - "I half remember a tweet that had {{ word }} in it, but not who posted it. Can you find it?"
      - "For the parish newsletter I'm collecting any tweets that include the term {{ word }}."
      - "What comes up on Twitter under the keyword {{ word }}? I just want to read it."
      - "The local paper has stopped printing its listings page, so social media is the only place left to hear of things. Run {{ word }} through the tweet search and tell me what you get."
      - "My boss wants to know if there's any chatter online, and the word to search tweets for is {{ word }}."
      - "It would be interesting to see who has been using the word {{ word }} on Twitter lately."
      - "Could you comb through the tweets for {{ word }}? Scrolling by hand is giving me a headache."
      - "The website has no information at all, so let's try a Twitter search on {{ word }}."
    reply:
      - "{% if result %}I found one tweet, number {{ result[0].id }}, in which {{ result[0].username }} wrote {{ quoted(result[0].content) }}.{% else %}I found no tweet with {{ word }} in it.{% endif %}"
      - "The search for {{ word }} gives {% if result %}tweet {{ result[0].id }} by {{ result[0].username }}: {{ quoted(result[0].content) }}{% else %}no results{% endif %}."
      - "{% if result %}Only {{ result[0].username }} has used that word, in tweet {{ result[0].id }}: {{ quoted(result[0].content) }}.{% else %}Nobody has tweeted the word {{ word }}.{% endif %}"
    without:
      value: event
      ask:
        - "Search Twitter for a keyword."
        - "Has anybody tweeted about the event I'm going to this weekend? Run a search."
        - "Please conduct a search of tweets for the term my boss asked about."
        - "I half remember a tweet with one particular word in it. Can you search for it?"
        - "For the parish newsletter I'm collecting any tweets on this month's theme."
        - "Could you comb through the tweets for the topic of my article?"
      question: ["Which keyword should I search for?", "What word should the tweets contain?", "I need a search term for that. What is it?"]
      answer: ["Try {{ word }}.", "The keyword is {{ word }}.", "Search for {{ word }}, just that one word.", "It's {{ word }} that I'm after."]
    remember: {tweet_read: "{{ result[0].id if result else none }}"}

  - name: user_tweets
    when: "'tweet_read' not in memory"
    let: &an_author {name: "{{ pick(authors) }}", relative: "{{ pick(relatives) }}"}
    calls: {get_user_tweets: {username: "{{ name }}"}}
    only_way: true
    job: [fetch a user's tweets, list what an account has tweeted]
    ask:
      - "Show me all the tweets by {{ name }}."
      - "What has {{ name }} been posting on Twitter? I'd like to read the lot."
      - "I'm having coffee with my {{ relative }} tomorrow and should catch up first. Fetch everything tweeted by {{ name }}."
      - "Please retrieve the complete set of tweets published by the user {{ name }}."
      - "We're thinking of inviting {{ name }} to speak, and I want to read their tweets before we do."
      - "We're going to be sharing a stall soon, and I'd like some idea of what they're interested in before we meet. Could you bring up the Twitter timeline of {{ name }}, with the text of each post?"
      - "I've been offline for a month and have missed whatever {{ name }} tweeted. Fill me in."
      - "Read me the tweets from the account {{ name }}."
      - "People keep telling me {{ name }} is hilarious on Twitter. Let me see the posts and judge for myself."
      - "The site only ever shows me what it thinks I want, and somehow that never includes the people I care about. For a profile I'm writing, I need the wording of every tweet that {{ name }} has put out."
      - "I'm being nosy, I admit, but what do the tweets of {{ name }} say?"
      - "A quick skim of everything {{ name }} has written on Twitter would help me choose a birthday present."
    reply:
      - "{{ name }} has tweeted {% for t in result %}{{ '' if loop.first else ' and ' if loop.last else ', ' }}{{ quoted(t.content) }}{% endfor %}."
      - "I found {{ result | length }} {{ 'tweets' if result | length > 1 else 'tweet' }} by {{ name }}: {% for t in result %}{{ '' if loop.first else ' and ' if loop.last else ', ' }}{{ quoted(t.content) }}{% endfor %}."
      - "{{ name }} wrote {% for t in result %}{{ '' if loop.first else ' and ' if loop.last else ', ' }}{{ quoted(t.content) }} in tweet {{ t.id }}{% endfor %}."
    without:
      value: name
      ask:
        - "Show me all the tweets by my {{ relative }}."
        - "We're thinking of inviting a guest speaker, and I want to read their tweets before we do."
        - "Please retrieve the complete set of tweets published by the job applicant."
        - "Could you bring up the Twitter timeline of our new neighbour?"
        - "For a profile I'm writing, I need every tweet that my subject has put out."
        - "What has my old teacher been posting on Twitter? I'd like to read the lot."
      question: *which_user
      answer: *that_user
    remember: {tweet_read: null}

  - name: statistics
    let: *an_author
    calls: {get_user_stats: {username: "{{ name }}"}}
    only_way: true
    job: &job_statistics [look up Twitter statistics, fetch the statistics of an account]
    ask:
      - "Get the Twitter statistics of {{ name }}."
      - "How many tweets and retweets does {{ name }} have, and how many accounts do they follow?"
      - "We may pay {{ name }} to promote the shop, so I'd like to see their account statistics first."
      - "Please report the activity figures for the Twitter user {{ name }}."
      - "My {{ relative }} claims to hardly use Twitter. Pull the stats for {{ name }} and let's see about that."
      - "I don't need to read their posts, just the numbers on the account {{ name }}."
      - "Our committee is choosing someone to look after publicity, and I've been asked to do a little quiet homework on the candidates. Could you look up the tweet, retweet and following counts for {{ name }}?"
      - "I'm filling in a table of local Twitter accounts, and the row for {{ name }} still lacks its statistics."
      - "I'm writing a short piece about how people around here use social media, and I want real figures rather than guesses. How active is {{ name }} on Twitter, going by the account stats?"
      - "A breakdown of the user statistics for {{ name }} would round off my social media report."
      - "I suspect {{ name }} retweets more than they write. Check their Twitter figures for me."
      - "Before our interview, give me the vital statistics of the Twitter profile {{ name }}."
    reply:
      - "{{ name }} has {{ result.tweet_count }} tweet{{ '' if result.tweet_count == 1 else 's' }} and {{ result.retweet_count }} retweet{{ '' if result.retweet_count == 1 else 's' }}, and follows {{ result.following_count }} account{{ '' if result.following_count == 1 else 's' }}."
      - "For {{ name }}, the tweet count is {{ result.tweet_count }}, the retweet count {{ result.retweet_count }} and the following count {{ result.following_count }}."
      - "The statistics of {{ name }} show {{ result.tweet_count }} tweeted, {{ result.retweet_count }} retweeted and {{ result.following_count }} followed."
    without:
      value: name
      ask:
        - "Get the Twitter statistics of my {{ relative }}."
        - "We may pay an influencer to promote the shop, so I'd like to see their account statistics first."
        - "Please report the Twitter activity figures for our main competitor."
        - "Could you look up the tweet, retweet and following counts for the new intern?"
        - "How active is our councillor on Twitter, going by the account stats?"
        - "One row in my table of local Twitter accounts still lacks its statistics. Fetch them."
      question: *which_user
      answer: *that_user
    remember: {fact: {what: "the tweet count of {{ name }}", value: "{{ result.tweet_count }}"}}

  - name: my_statistics
    alone: true
    let: {name: "{{ me }}"}
    calls: {get_user_stats: {username: "{{ me }}"}}
    only_way: true
    job: *job_statistics
    ask:
      - "Show my own Twitter statistics."
      - "How many tweets and retweets have I made, and how many accounts do I follow? Get the current counts."
      - "My family says I spend too long on Twitter, and I'd like my account stats to hand for my defence."
      - "Please report the present activity figures of my Twitter account."
      - "I track my social media numbers every month, and it's time for this month's Twitter statistics."
      - "At the start of the year I set myself some goals for being more visible online, and it's time for a reckoning. Could you pull up the tweet, retweet and following counts on my profile?"
      - "A sponsor has asked for my Twitter stats, and I don't want to quote stale ones."
      - "Am I as quiet on Twitter as I feel? Let's see my user statistics."
      - "I'd like a fresh set of numbers for my own Twitter account, not the posts themselves."
      - "For a course on personal branding, we each have to bring our Twitter statistics. Fetch mine."
      - "A friend and I have been teasing each other about who is the bigger chatterbox, and I need some evidence. Where do my Twitter totals stand right now, for tweets, retweets and people followed?"
      - "Indulge my vanity for a second and look up the stats on my Twitter profile."
    reply:
      - "You have {{ result.tweet_count }} tweets and {{ result.retweet_count }} retweet{{ '' if result.retweet_count == 1 else 's' }}, and you follow {{ result.following_count }} account{{ '' if result.following_count == 1 else 's' }}."
      - "Your tweet count is {{ result.tweet_count }}, your retweet count {{ result.retweet_count }} and your following count {{ result.following_count }}."
      - "So far you have posted {{ result.tweet_count }} tweets, retweeted {{ result.retweet_count }} and followed {{ result.following_count }}."
    remember: {fact: {what: the tweet count in my Twitter statistics, value: "{{ result.tweet_count }}"}}

  - name: comments
    alone: true
    when: "'tweet_comments_seen' not in memory"
    let: {id: "{{ memory.get('tweet_commented') or pick(ids) }}"}
    calls:
      - {get_tweet_comments: {tweet_id: "{{ id // 10 }}"}, slip: true, when: chance(0.5)}
      - {get_tweet_comments: {tweet_id: "{{ id }}"}}
    only_way: true
    job: &job_comments [read the comments on a tweet, fetch a tweet's comments]
    ask:
      - "Show the comments on tweet {{ id }}."
      - "I often find that the responses are more revealing than the post itself, and I have a few minutes to spare. What are people saying under tweet {{ id }} at the moment?"
      - "They say never read the comments, but I'm going to. Fetch the ones on tweet {{ id }}."
      - "Please retrieve every comment currently posted on the tweet with the ID {{ id }}."
      - "I'm gathering feedback for a meeting and need whatever has been written beneath tweet {{ id }}."
      - "Has tweet {{ id }} drawn any comments? Have a fresh look."
      - "My notifications are switched off, so I've no idea who has commented on Twitter post {{ id }}. Could you check?"
      - "I'd like to read the discussion under tweet {{ id }}, rather than the tweet itself."
      - "As moderator I'm meant to look over the comments on tweet {{ id }} once a day, so bring them up."
      - "Would you list who commented on tweet {{ id }} and what they wrote?"
      - "Somebody hinted that things were getting lively below tweet {{ id }}. Let me see its comments."
      - "I've been asked to sum up the public reaction for our monthly meeting, and so far my page is entirely blank. Load the comment section of tweet {{ id }} as it is now."
    reply: &comments_reply
      - "Tweet {{ id }} has {% for c in result %}{{ '' if loop.first else ' and ' }}the comment {{ quoted(c.content) }} from {{ c.username }}{% else %}no comments yet{% endfor %}."
      - "Under tweet {{ id }}, {% for c in result %}{{ '' if loop.first else ' and ' }}{{ c.username }} wrote {{ quoted(c.content) }}{% else %}nobody has commented so far{% endfor %}."
      - "{% if result %}So far only you have commented on tweet {{ id }}, with {% for c in result %}{{ '' if loop.first else ' and ' }}{{ quoted(c.content) }}{% endfor %}.{% else %}There are no comments on tweet {{ id }}.{% endif %}"
    remember: &saw_comments {tweet_comments_seen: true}

  - name: comments_after_mine
    level: 2
    skills: reference
    when: memory.get('tweet_commented') and 'tweet_comments_seen' not in memory and chance(0.35)
    let: {id: "{{ memory.tweet_commented }}"}
    calls: {get_tweet_comments: {tweet_id: "{{ id }}"}}
    only_way: true
    job: *job_comments
    ask:
      - "Fetch all the comments on the tweet that I last commented on."
      - "Has anyone else chimed in on the tweet where you left my latest comment? Load its comments."
      - "I'd like proof that my last comment really appeared, so pull up the comment section of that tweet."
      - "Please retrieve the current comments of the tweet on which you most recently commented for me."
      - "Comments of mine have vanished before. Check what is showing under the tweet we commented on last."
      - "Who am I keeping company with in the comments of the tweet I last responded to?"
      - "Go back to the tweet that got my most recent comment and read me everything written beneath it."
      - "I'm itching to know if my latest comment got a reaction, so have a fresh look at that tweet's comments."
      - "The site has been glitchy all week, and I've learnt not to assume that anything ended up where it should. Could you list the comments on the last tweet you commented on, mine included?"
      - "It would be nice to see my newest comment in context, with whatever else is under the same tweet."
      - "I always feel a bit exposed after saying something in public, even when it's only a handful of harmless words. Refresh the comments on the tweet where I last left one."
      - "Now I'm worried that I repeated what somebody had already said. Show me all the comments on the tweet I commented on last."
    reply: *comments_reply
    remember: *saw_comments

  # The session.
  - name: session
    when: state.authenticated and not memory and me not in state.retweets and state.following_list | sort == friends | sort
    calls: {posting_get_login_status: {}}
    ask:
      - "Am I logged in to Twitter?"
      - "Check whether my Twitter session is still active."
      - "I cleared my cookies this morning and can't tell if Twitter still knows me. Am I signed in?"
      - "Please verify the present login status of my Twitter account."
      - "Several of us share this computer at the community centre, and one never knows what state it's been left in. Without posting anything, could you find out if I'm authenticated on Twitter?"
      - "I lent this tablet to a guest, and I'd like to know whether it's logged in to Twitter."
      - "Twitter login status, please."
      - "The app updated itself overnight, and I'm wondering if it kept me signed in to Twitter."
      - "Does Twitter have me down as logged in right now? Ask it rather than guessing."
      - "The page has been sitting open since yesterday, and it looks the same to me whether I'm signed in or not. Just for my peace of mind, see whether there's an open session on my Twitter account."
      - "I never remember if I signed out of Twitter or not. Have a look and tell me."
      - "Our IT person wants to know if this machine is currently signed in to Twitter."
    reply:
      - "You are {{ 'logged in to' if result.login_status else 'logged out of' }} Twitter."
      - "Your Twitter session is {{ 'active' if result.login_status else 'not active' }}."
      - "Twitter shows you as signed {{ 'in' if result.login_status else 'out' }}."

  # The file's `sign_in` comes before this call, and is what the request is about.
  - name: sign_in
    level: 2
    sign_in: true
    when: not state.authenticated
    calls: {posting_get_login_status: {}, look: true}
    ask:
      - "Log me in to Twitter and confirm that it worked."
      - "The repair shop wiped my laptop while fixing the hinge, so I'm having to get back into everything one by one. Could you sign me in on Twitter, then check that the session is really active?"
      - "I've got a new phone and everything is logged out. Get me into Twitter and make sure it took."
      - "Please authenticate my Twitter account and verify the login status afterwards."
      - "After a month away I'm ready to face Twitter again, so sign me in and check that I'm in."
      - "Twitter login, please, followed by a status check."
      - "I'd like a Twitter session opened for me, with a quick test that it's live."
      - "The Twitter login screen keeps rejecting my clumsy typing. Would you do it, and confirm I'm signed in?"
      - "I took a long break from social media for the sake of my nerves, and I think I'm ready to come back. Don't post anything yet, just get me authenticated on Twitter and double-check it."
      - "I want to be logged in to Twitter before the match starts, and to have that confirmed."
      - "Sign in to my Twitter account, and see that the site agrees I'm logged in."
      - "My Twitter session has expired again. Start a new one and verify it for me."
    reply:
      - "You are logged in to Twitter as {{ me }}."
      - "I signed you in as {{ me }}, and the status check confirms it."
      - "The login worked, and your Twitter session is active."

  # Refusals. They are worded like the requests that work, so only the result tells them apart.
  - name: retweet_missing
    refused: true
    let: {<<: *a_tweet_of_others, id: &a_missing_id "{{ first - between(20, 150) }}", event: null}
    calls: *retweet
    or: &look_for_it {get_tweet: {tweet_id: "{{ id }}"}}
    ask: *retweet_by_id
    reply:
      - "I couldn't retweet it, because there is no tweet with the ID {{ id }}."
      - "Tweet {{ id }} was not found, so nothing was retweeted."
      - "The retweet failed: Twitter has no tweet {{ id }}."

  - name: comment_missing
    refused: true
    let: {<<: *a_tweet_of_others, id: *a_missing_id, event: null}
    calls: *comment
    or: *look_for_it
    ask: *comment_by_id
    reply:
      - "Your comment wasn't posted, because tweet {{ id }} doesn't exist."
      - "I couldn't comment, as Twitter has no tweet with the ID {{ id }}."
      - "The comment failed: tweet {{ id }} was not found."

  - name: mention_missing
    refused: true
    let: {<<: *a_mention, id: *a_missing_id, event: null}
    calls: *mention
    or: *look_for_it
    ask: *mention_by_id
    reply:
      - "I couldn't add {{ handle }}, because there is no tweet with the ID {{ id }}."
      - "Tweet {{ id }} was not found, so nobody was mentioned."
      - "The mention failed, as Twitter has no tweet {{ id }}."
