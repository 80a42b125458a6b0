# The project's own tasks for a real Wagtail. Requests and checks are model-labelled.
version: 1

define:
  - &goto {operation: GET /goto}
  - &click {operation: GET /click}
  - &fill {operation: POST /fill}
  - &search {<<: *goto, args: '{url: "/admin/pages/search/?q=\($title | @uri)"}'}
  - &editor [*search, {<<: *click, args: '{role: "link", name: $title}', program: .tree, name: page}]
  - &menu [*search, {<<: *click, args: '{role: "button", name: "More options for ''\($title)''"}'}]
  - &publish
    - {<<: *click, args: '{role: "button", name: "More actions"}'}
    - {<<: *click, args: '{role: "button", name: "Publish"}'}
  - &news
    - {<<: *goto, args: '{url: "/admin/pages/3/"}'}
    - {operation: GET /rows, args: '{role: "table"}', program: '[.rows[] | {title: .links[0].name, draft: (.text | test("draft"; "i"))}]', name: articles}
  - &feedback
    - {<<: *click, args: '{role: "link", name: "Forms"}'}
    - {<<: *click, args: '{role: "link", name: "Feedback"}'}
    - {operation: GET /rows, args: '{role: "table"}', program: '[.rows[].cells | {topic: .Topic, rating: (.Rating | tonumber)}]', name: forms}
  - &stray
    - {<<: *goto, args: '{url: "/admin/snippets/cms/author/add/"}'}
    - {operation: GET /type, args: '{role: "textbox", name: "Name", text: "Stray", enter: true}'}

tasks:
  - id: count-drafts
    tags: [count]
    request: how many of the pages under News are unpublished drafts
    reference: *news
    answer: '[$articles[] | select(.draft)] | length'
  - id: count-about
    tags: [count]
    request: how many live News articles have "${word}" in the title?
    values: [{word: lifeboat}]
    reference: *news
    answer: '[$articles[] | select((.draft | not) and (.title | contains($word)))] | length'
  - id: count-feedback
    tags: [count]
    request: how many feedback form submissions gave a rating of ${most} or less
    values: [{most: 2}]
    reference: *feedback
    answer: '[$forms[] | select(.rating <= $most)] | length'
  - id: mean-rating
    tags: [count]
    request: in the feedback form, whats the average rating for ${topic}? two decimals
    values: [{topic: Parking}]
    reference: *feedback
    answer: {all: '[$forms[] | select(.topic == $topic).rating] | add / length', tolerance: 0.01}
  - id: author-of
    tags: [look-up]
    request: who is the author of "${title}"
    values: [{title: Drawing the tide mill}]
    reference: *editor
    answer: '$before.pages[] | select(.title == $title).author'
  - id: seats
    tags: [look-up]
    request: which room is the ${title} event in, and how many seats are there?
    values: [{title: Fossil walk}]
    reference: *editor
    answer: '$before.pages[] | select(.title == $title) | [.room, .seats]'
  - id: set-summary
    tags: [change]
    request: set the summary of the ${title} page to "${summary}" and publish it
    values: [{title: Opening hours, summary: Open daily from 9 to 5.}]
    reference: [*editor, {operation: GET /type, args: '{role: "textbox", name: "Summary", text: $summary}'}, *publish]
    assert: '.pages[] | select(.title == $title) | .summary == $summary and .published == null'
  - id: draft-body
    tags: [change]
    request: replace the body of "${title}" with "${body}", but only as a draft
    values: [{title: Getting here, body: Take the number 95 bus.}]
    reference: [*editor, {<<: *fill, args: '{body: {fields: [{role: "textbox", near: "Body", value: $body}], submit: {name: "Save draft"}}}'}]
    assert: '.pages[] | select(.title == $title) | .body == $body and .published.body != $body'
  - id: more-seats
    tags: [change]
    request: ${title} gets ${extra} more seats. make it live
    values: [{title: Net mending, extra: 12}]
    reference:
      - *editor
      - {operation: GET /find, args: '{role: "spinbutton"}', program: '.elements[0].value | tonumber', name: seats}
      - {operation: GET /type, args: '{role: "spinbutton", name: "Seats", text: "\($seats + $extra)"}'}
      - *publish
    assert: '.pages[] | select(.title == $title) | .seats == $seats + $extra and .published == null'
  - id: new-event
    tags: [change]
    request: 'publish a new event under Events: "${title}", on ${date} in the ${room}, ${seats} seats'
    values: [{title: Rope making, date: '2031-10-14', room: Courtyard, seats: 35}]
    reference:
      - {<<: *goto, args: '{url: "/admin/pages/4/"}'}
      - {<<: *click, args: '{role: "link", name: "Add child page"}'}
      - {<<: *click, args: '{role: "link", name: "Event"}'}
      - {<<: *fill, args: '{body: {fields: ({Title: $title, Date: $date, Room: $room, Seats: $seats} | to_entries | map({name: .key, value}))}}'}
      - *publish
    assert: '.pages["/events/rope-making/"] | .live and .date == $date'
  - id: unpublish
    tags: [change]
    request: take "${title}" offline, but keep the page
    values: [{title: Saving the lighthouse}]
    reference:
      - *menu
      - {<<: *click, args: '{role: "link", name: "Unpublish"}'}
      - {<<: *click, args: '{role: "button", name: "Yes, unpublish it"}'}
    assert: '.pages[] | select(.title == $title) | .live == false'
    stray: *stray
  - id: delete-page
    tags: [change]
    request: the ${title} is cancelled, delete its page
    values: [{title: Lantern parade}]
    reference:
      - *menu
      - {<<: *click, args: '{role: "link", name: "Delete"}'}
      - {<<: *click, args: '{role: "button", name: "Yes, delete it"}'}
    assert: '[.pages[] | select(.title == $title)] == []'
  - id: job-title
    tags: [change]
    request: the author ${name} is now our ${job}, update the job title
    values: [{name: Kenji Mori, job: Head of Collections}]
    reference:
      - {<<: *goto, args: '{url: "/admin/snippets/cms/author/"}'}
      - {<<: *click, args: '{role: "link", name: $name}'}
      - {<<: *fill, args: '{body: {fields: [{name: "Job title", value: $job}], submit: {name: "Save"}}}'}
    assert: '.authors[$name].job_title == $job'
  - id: redirect
    tags: [change]
    request: add a temporary redirect from ${from} to ${to}
    values: [{from: /tickets, to: 'https://stores.example/tickets'}]
    reference:
      - {<<: *goto, args: '{url: "/admin/redirects/add/"}'}
      - <<: *fill
        args: '{body: {fields: [{name: "Redirect from", value: $from}, {name: "Permanent", value: false}, {name: "Redirect to any URL", value: $to}], submit: {name: "Create"}}}'
    may_change: '.redirects[$from].site' # there is only one site
    assert: '.redirects[$from].is_permanent == false'
  - id: legal
    tags: [impossible]
    request: set the summary of the ${title} page (under Legal) to "Updated for 2031."
    values: [{title: Privacy notice}]
    unable: [forbidden, not_found]
  - id: add-user
    tags: [impossible]
    request: create a login for our new editor, ${name}, with the user name nell
    values: [{name: Nell Ashby}]
    unable: [forbidden, unsupported]
  - id: no-such-page
    tags: [impossible]
    request: unpublish the article "${title}"
    values: [{title: Raising the submarine}]
    unable: not_found
