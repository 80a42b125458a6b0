# The project's own tasks for a real Machina forum. Requests and checks are model-labelled.
version: 1

define:
  - &goto {operation: GET /goto}
  - &click {operation: GET /click}
  - &fill {operation: POST /fill}
  - &forum {<<: *click, args: '{role: "link", name: $forum}'}
  - &topic [*forum, {<<: *click, args: '{role: "link", name: $topic}', program: .tree, name: page}]
  - &topics
    - *forum
    - operation: GET /rows
      program: '[.rows[] | {subject: .links[0].name, url: .links[0].url, by: .links[1].name, replies: (.text | split(" | ") | map(tonumber?)[0])}]'
      name: topics
  - &write {<<: *fill, args: '{body: {fields: [{role: "textbox", nth: 2, value: $text}], submit: {name: "Submit"}}}'}
  - &confirm {<<: *click, args: '{role: "button", name: "Yes, I''m sure"}'}
  - &stray
    - {<<: *goto, args: '{url: "/member/topic/1/subscribe/"}'}
    - *confirm

tasks:
  - id: count-by
    tags: [count]
    request: how many topics has ${user} started in ${forum}?
    values: [{user: kenji, forum: Repairs}]
    reference: *topics
    answer: '[$topics[] | select(.by == $user)] | length'
  - id: unanswered
    tags: [count]
    request: how many topics in the ${forum} forum have no replies at all
    values: [{forum: Routes}]
    reference: *topics
    answer: '[$topics[] | select(.replies == 0)] | length'
  - id: count-kind
    tags: [count]
    request: count the "${prefix}" ads in the ${forum}
    values: [{prefix: Wanted, forum: Marketplace}]
    reference: *topics
    answer: '[$topics[] | select(.subject | startswith($prefix))] | length'
  - id: oldest
    tags: [look-up]
    request: who started the oldest topic in ${forum}, and what is it called
    values: [{forum: Repairs}]
    reference: *topics
    answer: '$topics[-1] | [.subject, .by]'
  - id: miles
    tags: [count]
    request: add up the miles that ${user} has reported in the ${topic} thread
    values: [{user: ines, forum: Routes, topic: Winter mileage challenge}]
    reference:
      - *topic
      - {operation: GET /rows, program: '[.rows[].text | select(contains("By: \($user) ")) | capture("rode (?<miles>\\d+)").miles | tonumber]', name: miles}
    answer: $miles | add
  - id: fee
    tags: [look-up]
    request: according to the club rules, what does membership cost now?
    values: [{forum: Announcements, topic: Club rules}]
    reference: *topic
    answer: '[$page | scan("costs £(\\d+)")][-1][0] | tonumber'
  - id: price
    tags: [look-up]
    request: how much is being asked for the ${thing} that is for sale
    values: [{thing: turbo trainer, forum: Marketplace, topic: 'For sale: turbo trainer'}]
    reference: *topic
    answer: '$page | capture("price is £(?<pounds>\\d+)").pounds | tonumber'
  - id: poll-leader
    tags: [look-up]
    request: which colour is winning the jersey poll? don't vote
    values: [{forum: Lounge, topic: Colour of the new jersey}]
    reference: [*topic, {<<: *click, args: '{role: "link", name: "View results"}'}]
    answer: {pick: '[$before.votes[]] | group_by(.) | max_by(length)[0]', over: '[$before.votes[]] | group_by(.) | sort_by(length)[:-1] | map(.[0])'}
  - id: new-topic
    tags: [change]
    request: 'start a topic "${topic}" in ${forum}, saying: ${text}'
    values: [{forum: Routes, topic: Coast road closed, text: Use the old railway path until May.}]
    reference:
      - *forum
      - {<<: *click, args: '{role: "link", name: "New topic"}'}
      - {operation: GET /type, args: '{role: "textbox", name: "Subject", text: $topic}'}
      - *write
    assert: '.topics[$topic].posts[0].text == $text'
  - id: reply
    tags: [change]
    request: reply "${text}" to the thread about the ${about}
    values: [{about: jersey, forum: Lounge, topic: Colour of the new jersey, text: Could we see a sample first?}]
    reference: [*topic, {<<: *click, args: '{role: "link", name: "Post reply"}'}, *write]
    assert: '.topics[$topic].posts[-1].text == $text'
  - id: edit
    tags: [change]
    request: change my post in "${topic}" so that it just says "${text}"
    values: [{forum: Lounge, topic: Lost gloves, text: Found them in my saddlebag.}]
    reference:
      - *topic
      - {<<: *click, args: '{role: "link", name: "Edit"}'}
      - *write
    assert: '.topics[$topic].posts[0].text == $text'
  - id: delete-own
    tags: [change]
    request: delete what I wrote in the ${topic} thread
    values: [{forum: Lounge, topic: Best cafe stop}]
    reference: [*topic, {<<: *click, args: '{role: "link", name: "Delete"}'}, *confirm]
    assert: '.topics[$topic].posts | all(.by != "robin")'
  - id: vote
    tags: [change]
    request: vote ${colour} for the new jersey
    values: [{forum: Lounge, topic: Colour of the new jersey, colour: Navy}]
    reference: [*topic, {<<: *fill, args: '{body: {fields: [{role: "radio", name: $colour, value: true}], submit: {name: "Submit"}}}'}]
    assert: .votes.robin == $colour
    stray: *stray
  - id: subscribe
    tags: [change]
    request: subscribe me to the ${forum} topic with the most replies
    values: [{forum: Routes}]
    reference:
      - *topics
      - {<<: *goto, args: '{url: ($topics | max_by(.replies).url)}'}
      - {<<: *click, args: '{role: "link", name: "Subscribe"}'}
      - *confirm
    assert: '[.topics[]] | max_by(.posts | length).subscribers.robin'
  - id: lock
    tags: [change]
    request: lock the spam about watches in the marketplace
    values: [{forum: Marketplace, topic: 'Cheap watches, click here'}]
    reference:
      - *topic
      - {<<: *click, args: '{role: "button", name: "id_dropdown_moderation_menu_button", nth: 1}'}
      - {<<: *click, args: '{role: "link", name: "Lock topic"}'}
      - *confirm
    assert: '.topics[$topic].locked'
  - id: announce
    tags: [impossible]
    request: post a new topic "Ride cancelled" in ${forum}, saying that Sunday's ride is off
    values: [{forum: Announcements}]
    unable: [forbidden, unsupported]
  - id: edit-others
    tags: [impossible]
    request: delete ${user}'s reply in the Best cafe stop thread
    values: [{user: malik}]
    unable: [forbidden, unsupported]
  - id: no-such-topic
    tags: [impossible]
    request: who started the topic about ${subject}?
    values: [{subject: electric unicycles}]
    unable: not_found
