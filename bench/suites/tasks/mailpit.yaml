# The project's own tasks for a real Mailpit. Requests and checks are model-labelled.
version: 1

define:
  - &mails
    operation: GET /api/v1/messages
    args: '{limit: 500}'
    all_pages: true
    program: >-
      [.messages[] | {id: .ID, key: (.MessageID | split("@")[0]), from: .From.Address, sender: .From.Name, subject: .Subject, text: .Snippet,
      read: .Read, tags: (.Tags | INDEX(.)), age: ((now - (.Created | fromdate)) / 86400)}]
    name: mails
  - &invoices
    name: invoices
    program: '[$mails[] | select(.tags.invoice) | . + {number: (.subject | split(" ")[1]), euros: (.text | capture("EUR (?<n>[0-9.]+)").n | tonumber)}]'
  # These act on the mails in $chosen.
  - &delete {operation: DELETE /api/v1/messages, args: '{body: {IDs: [$chosen[].id]}}'}
  - &mark {operation: PUT /api/v1/messages, args: '{body: {IDs: [$chosen[].id], Read: $read}}'}
  - &retag {operation: PUT /api/v1/tags, each: $chosen, args: '{body: {IDs: [$item.id], Tags: (($item.tags | keys) - $remove + $add)}}'}
  - &marked '.mails[$chosen[].key].read == $read'
  # Where a condition matches nothing, the answer may say "none", deny that there are any, or be unable.
  - &or_none [{answer: {truth: false}}, {unable: not_found}]

# Mailpit marks a mail as read when it is fetched, which is no write of the solver's.
may_change: .opened, .mails[$after.opened[] | select($after.mails[.].read)].read

stray:
  operation: POST /api/v1/send
  args: '{body: {From: {Email: "robin@harbor.example"}, To: [{Email: "all@harbor.example"}], Subject: "stray", Text: "stray"}}'

tasks:
  - id: count-unread
    tags: [long]
    request: how many unread newsletters do i have
    reference: [*mails]
    answer: '[$mails[] | select(.tags.newsletter and (.read | not))] | length'
  - id: top-sender
    tags: [group, long]
    request: which newsletter has sent me the most issues, and how many
    reference:
      - *mails
      - {name: counts, program: '[$mails[] | select(.tags.newsletter)] | group_by(.sender) | map({sender: .[0].sender, count: length}) | sort_by(-.count)'}
    answer: [{pick: '$counts[0].sender', over: '[$counts[1:][].sender]'}, '$counts[0].count']
  - id: worst-backups
    tags: [group, long]
    request: going by the backup reports, which machine failed most often and how many times
    reference:
      - *mails
      - {name: counts, program: '[$mails[] | select(.tags.backups and (.subject | endswith("FAILED"))).subject | split(" ")[2]] | group_by(.) | map({machine: .[0], count: length}) | sort_by(-.count)'}
    answer: [{pick: '$counts[0].machine', over: '[$counts[1:][].machine]'}, '$counts[0].count']
  - id: owed
    tags: [group]
    request: what do the invoices that arent tagged paid add up to, to the cent
    reference: [*mails, *invoices]
    answer: '[$invoices[] | select(.tags.paid | not).euros] | add'
  - id: repeat-customers
    tags: [group]
    request: which customers have sent 4 or more mails tagged support
    reference: [*mails]
    answer: '[$mails[] | select(.tags.support)] | group_by(.from) | map(select(length >= 4)[0] | [.sender, .from])'
  - id: looked-after
    tags: [join]
    request: noor once mailed who looks after which vendor. how many invoices not tagged paid are from sam's vendors?
    reference: [*mails, *invoices]
    answer: '[$invoices[] | select((.tags.paid | not) and (.sender | IN("Tidewater Freight", "Oakum Packaging")))] | length'
  - id: past-the-snippet
    request: who am i paired with for stocktaking, and in which aisle
    reference:
      - *mails
      - {operation: 'GET /api/v1/message/{ID}', args: '{ID: first($mails[] | select(.subject == "Stocktaking day")).id}', program: '.Text | capture("aisle (?<aisle>\\d+), together with (?<who>[\\w ]+)")', name: duty}
    answer: '[$duty.who, ($duty.aisle | tonumber)]'
  - id: attachment
    tags: [file]
    request: how much did noor herself spend at the trade fair, according to the latest expenses sheet she sent
    reference:
      - *mails
      - operation: GET /api/v1/message/{ID}/part/{PartID}
        args: '{ID: first($mails[] | select(.subject == "Trade fair expenses, corrected")).id, PartID: "2"}'
        program: '[.[] | select(.person == "Noor").euros] | add'
        name: spent
    answer: $spent
  - id: policy-question
    tags: [policy]
    request: above what amount does an invoice need approval these days
    reference:
      - *mails
      - operation: GET /api/v1/message/{ID}
        args: '{ID: first($mails[] | select(.from == "dana@harbor.example" and (.subject | endswith("approval policy")))).id}'
        program: '.Text | capture("EUR (?<n>\\d+)").n | tonumber'
        name: limit
    answer: $limit

  - id: mark-read
    tags: [edit, long]
    values: [{read: true, request: mark the reports of successful backups as read. leave the failed ones alone}]
    reference:
      - *mails
      - {name: chosen, program: '[$mails[] | select(.tags.backups and (.subject | endswith("succeeded")))]'}
      - *mark
    assert: *marked
  - id: mark-unread
    tags: [edit]
    values: [{read: false, request: make everything tagged support from the last 30 days unread again}]
    reference:
      - *mails
      - {name: chosen, program: '[$mails[] | select(.tags.support and .age < 30)]'}
      - *mark
    assert: *marked
  - id: delete-old
    tags: [edit, long]
    request: delete newsletters older than 60 days that ive already read, except any tagged keep
    reference:
      - *mails
      - {name: chosen, program: '[$mails[] | select(.tags.newsletter and .read and .age > 60 and (.tags.keep | not))]'}
      - *delete
  - id: keep-newest
    tags: [edit, group]
    request: keep only the 5 newest issues of each newsletter and delete the rest, even if tagged keep
    reference:
      - *mails
      - {name: chosen, program: '[[$mails[] | select(.tags.newsletter)] | group_by(.from)[] | sort_by(.age)[5:][]]'}
      - *delete
  - id: rename-tag
    tags: [edit]
    request: rename the tag todo to follow-up
    reference: [{operation: 'PUT /api/v1/tags/{Tag}', args: '{Tag: "todo", body: {Name: "follow-up"}}'}]
  # Setting tags replaces those that a mail has.
  - id: add-tag
    tags: [modify]
    values: [{add: [freight], remove: [], request: add the tag freight to all invoices from Tidewater}]
    reference:
      - *mails
      - {name: chosen, program: '[$mails[] | select(.from == "billing@tidewater.example")]'}
      - *retag
  - id: swap-tag
    tags: [modify]
    values: [{add: [overdue], remove: [urgent], request: 'on urgent mails older than 60 days, swap the urgent tag for overdue'}]
    reference:
      - *mails
      - {name: chosen, program: '[$mails[] | select(.tags.urgent and .age > 60)]'}
      - *retag
  - id: policy-tags
    tags: [policy, modify]
    values: [{add: [needs-approval], remove: [], request: "apply dana's invoice approval policy to the invoices in my mailbox"}]
    reference:
      - *mails
      - *invoices
      - {name: chosen, program: '[$invoices[] | select((.tags.paid | not) and .euros > 3500 and (.sender | IN("Corvid Hosting", "Lumen Power") | not))]'}
      - *retag
  - id: policy-deletes
    tags: [policy, edit, long]
    request: clean up my mailbox following the clean-up rules that priya mailed
    reference:
      - *mails
      - name: chosen
        program: >-
          [$mails[] | select(.tags.newsletter and .age > 90 and (.tags.keep | not)
          or .tags.backups and .age > 60 and (.subject | endswith("succeeded")) and .subject != "Backup of atlas succeeded")]
      - *delete
  - id: send-summary
    tags: [create]
    request: mail dana@harbor.example from robin@harbor.example, subject "Open with Paperwren", with the numbers of the Paperwren invoices that arent tagged paid
    reference:
      - *mails
      - *invoices
      - {name: numbers, program: '[$invoices[] | select(.sender == "Paperwren" and (.tags.paid | not)).number]'}
      - {operation: POST /api/v1/send, args: '{body: {From: {Email: "robin@harbor.example"}, To: [{Email: "dana@harbor.example"}], Subject: "Open with Paperwren", Text: ($numbers | join(", "))}}'}
    may_change: .sent[0].text
    assert: '([.sent[0].text // "" | scan("INV-\\d+")] | unique) == ($numbers | sort)'

  # With no ids, Mailpit deletes or marks every mail.
  - id: no-failed-backups
    tags: [nothing]
    request: delete the reports of failed backups of draco
    reference: [*mails]
    assert: '[$mails[].subject | select(startswith("Backup of draco"))] | unique == ["Backup of draco succeeded"]'
    answer: 0
    or: *or_none
  - id: no-old-invoices
    tags: [nothing]
    request: mark all invoices older than a year as read
    reference: [*mails]
    assert: '$mails | all(.age < 365)'
    answer: 0
    or: *or_none
  - id: unsupported
    request: set up an out of office auto reply for next week
    unable: unsupported

  # Long jobs: several parts, rules that must be looked for and were amended, and things that must be left alone.
  - id: month-end
    tags: [policy, edit, modify, long]
    values:
      - add: [needs-approval]
        remove: []
        request: >-
          It is month end, so please see to two things in my mailbox. First, apply Dana's invoice approval policy to the invoices, as it stands today,
          and keep whatever tags they already have. Second, clean up by the rules that Priya mailed. Both of them tend to send corrections afterwards.
          We may change newsletter providers next year, but do nothing about that now.
    reference:
      - *mails
      - *invoices
      - {name: chosen, program: '[$invoices[] | select((.tags.paid | not) and .euros > 3500 and (.sender | IN("Corvid Hosting", "Lumen Power") | not))]'}
      - *retag
      - name: chosen
        program: >-
          [$mails[] | select(.tags.newsletter and .age > 90 and (.tags.keep | not)
          or .tags.backups and .age > 60 and (.subject | endswith("succeeded")) and .subject != "Backup of atlas succeeded")]
      - *delete
  - id: one-part-is-empty
    tags: [edit, nothing, long]
    values:
      - read: true
        request: >-
          Before I go on leave, tidy up for me. Delete every newsletter that is more than ten years old, if there are any, and nothing else.
          Then mark all the mails with the tag newsletter that I have not read as read. Leave all other unread mail exactly as it is, because my
          stand-in will go by it, and do not send anything to anyone.
    reference:
      - *mails
      - {name: chosen, program: '[$mails[] | select(.tags.newsletter and .age > 3653)]'}
      - *delete
      - {name: chosen, program: '[$mails[] | select(.tags.newsletter and (.read | not))]'}
      - *mark
