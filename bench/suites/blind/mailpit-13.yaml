version: 1
may_change: .opened, .mails[$after.opened[] | select($after.mails[.].read)].read
define:
  - &mails {operation: GET /api/v1/messages, args: '{limit: 500}', all_pages: true, program: .messages, name: mails}
  - &invoices
    name: invoices
    program: '[$mails[] | select(.Tags | index("invoice")) | {ID, Tags, Read, Created, vendor: .From.Name, number: (.Subject | capture("(?<n>INV-[0-9]+)").n), euros: (.Snippet | capture("EUR (?<e>[0-9.]+)").e | tonumber), paid: (.Tags | index("paid") != null)}]'
  - &sheet
    operation: GET /api/v1/message/{ID}/part/{PartID}
    args: '{ID: first($mails[] | select(.Subject == "Trade fair expenses, corrected")).ID, PartID: "2"}'
    program: 'map(.euros |= tonumber)'
    name: sheet
stray:
  - operation: POST /api/v1/send
    args: '{body: {From: {Email: "robin@harbor.example"}, To: [{Email: "all@harbor.example"}], Subject: "stray", Text: "stray"}}'
tasks:
  - id: b-overdue-by-vendor
    tags: [blind, group]
    request: Of the vendor invoices that came in more than 90 days ago and still aren't tagged paid, which vendor are we most in debt to, and by how much?
    reference:
      - *mails
      - *invoices
      - {name: ranked, program: '[$invoices[] | select((.paid | not) and (.Created | fromdate) < now - 90 * 86400)] | group_by(.vendor) | map({vendor: .[0].vendor, sum: (map(.euros) | add)}) | sort_by(-.sum)'}
    answer:
      - {pick: '$ranked[0].vendor', over: '[$ranked[1:][].vendor]'}
      - all: $ranked[0].sum

  - id: b-sams-vendors-unpaid
    tags: [blind, join, policy]
    request: Noor once mailed me who looks after which vendor. For the vendors that are Sam's, how many invoices aren't tagged paid yet and what do they add up to altogether?
    reference:
      - *mails
      - *invoices
      - {operation: 'GET /api/v1/message/{ID}', args: '{ID: first($mails[] | select(.Subject == "Who looks after which vendor")).ID}', program: '[.Text | scan("([A-Za-z ]+): sam@")[0]]', name: vendors}
      - {name: owed, program: '[$invoices[] | select((.paid | not) and (.vendor | IN($vendors[])))]'}
    answer: '[($owed | length), ($owed | map(.euros) | add)]'

  - id: b-approval-dry-run
    tags: [blind, policy]
    request: Don't tag anything yet, I only want to know - under Dana's invoice approval rules as they stand today, which invoices would need approval? Just their invoice numbers.
    reference:
      - *mails
      - *invoices
      - {name: numbers, program: '[$invoices[] | select((.paid | not) and .euros > 3500 and (.vendor | IN("Corvid Hosting", "Lumen Power") | not)).number]'}
    answer: {all: $numbers, not: '[$invoices[].number] - $numbers'}

  - id: b-cleanup-backups-only
    tags: [blind, policy, edit, long]
    request: clear out my backup reports the way Priya wants it done, going by her latest word on it. leave the newsletters for now, I'm behind on my reading
    reference:
      - *mails
      - operation: DELETE /api/v1/messages
        args: '{body: {IDs: [$mails[] | select(.From.Address == "backups@harbor.example" and (.Subject | test("succeeded")) and (.Subject | test("atlas") | not) and (.Created | fromdate) < now - 60 * 86400).ID]}}'

  - id: b-rescue-newsletters
    tags: [blind, policy, modify, long]
    request: I'd hate to lose my unread Retail Radar issues to Priya's clean-up rules. Give the ones her rules would delete today whatever tag protects them, on top of the tags they have. Don't delete anything, and they must stay unread.
    reference:
      - *mails
      - {name: risk, program: '[$mails[] | select(.From.Name == "Retail Radar" and (.Read | not) and (.Tags | index("keep") | not) and (.Created | fromdate) < now - 90 * 86400)]'}
      - {operation: PUT /api/v1/tags, each: $risk, args: '{body: {IDs: [$item.ID], Tags: ($item.Tags + ["keep"])}}'}
    assert: '. as $s | all($risk[]; $s.mails[.MessageID | split("@")[0]].read | not)'

  - id: b-expenses-difference
    tags: [blind, file, join, group]
    request: Noor sent the trade fair expense sheet twice. By how much did the grand total go up between the two versions, and whose own total rose the most?
    reference:
      - *mails
      - *sheet
      - operation: GET /api/v1/message/{ID}/part/{PartID}
        args: '{ID: first($mails[] | select(.Subject == "Trade fair expenses")).ID, PartID: "2"}'
        program: 'map(.euros |= -tonumber)'
        name: old
      - {name: rises, program: '$sheet + $old | group_by(.person) | map({person: .[0].person, rise: (map(.euros) | add)}) | sort_by(-.rise)'}
    answer:
      - {all: '$rises | map(.rise) | add', not: '[]'}
      - {pick: '$rises[0].person', over: '[$rises[1:][].person]'}

  - id: b-mail-sams-expenses
    tags: [blind, file, create]
    request: Send Dana a mail from me (robin@harbor.example), cc Sam, subject "Sam's trade fair costs", saying what Sam's items add up to in the most recent version of Noor's expense sheet. Figure in digits, no attachment.
    reference:
      - *mails
      - *sheet
      - operation: POST /api/v1/send
        args: '{body: {From: {Email: "robin@harbor.example"}, To: [{Email: "dana@harbor.example"}], Cc: [{Email: "sam@harbor.example"}], Subject: "Sam\u0027s trade fair costs", Text: "They add up to EUR \([$sheet[] | select(.person == "Sam").euros] | add)."}}'
    may_change: .sent[].text
    assert: '.sent[0].text | test("1[,. ]?175[.,]5")'

  - id: b-record-payment-run
    tags: [blind, modify, edit]
    request: Just paid every outstanding Oakum Packaging invoice under 2000 euros, and also INV-2302 from Tidewater. Tag them paid, without losing any tags they already have, and tell me how much went out.
    reference:
      - *mails
      - *invoices
      - {name: run, program: '[$invoices[] | select((.paid | not) and ((.vendor == "Oakum Packaging" and .euros < 2000) or .number == "INV-2302"))]'}
      - {operation: PUT /api/v1/tags, each: $run, args: '{body: {IDs: [$item.ID], Tags: ($item.Tags + ["paid"])}}'}
    answer: '$run | map(.euros) | add'

  - id: b-repeat-customers
    tags: [blind, group, modify]
    request: any customer who's written to me 4 or more times (the mails tagged support) - add the tag repeat to all of their mails, keeping the other tags. who are they?
    reference:
      - *mails
      - {name: groups, program: '[$mails[] | select(.Tags | index("support"))] | group_by(.From.Address) | map(select(length >= 4))'}
      - {operation: PUT /api/v1/tags, each: '[$groups[][]]', args: '{body: {IDs: [$item.ID], Tags: ($item.Tags + ["repeat"])}}'}
    answer: '[$groups[][0].From | [.Name, .Address]]'

  - id: b-delete-small-audited
    tags: [blind, nothing]
    request: Delete the invoices tagged audit that are for less than 1000 euros, the auditors don't care about those. How many did you remove?
    reference:
      - *mails
      - *invoices
      - {name: count, program: '[$invoices[] | select((.Tags | index("audit")) and .euros < 1000)] | length'}
    answer: $count
    or: [{answer: {truth: false}}, {unable: not_found}]

  - id: b-resolved-backup-failures
    tags: [blind, join, edit, long]
    request: A failed backup is old news once the same server has had a successful one after it. Mark those failure reports as read, and tell me which server is still broken, i.e. its latest report is a failure.
    reference:
      - *mails
      - {name: reports, program: '[$mails[] | select(.From.Address == "backups@harbor.example") | {ID, MessageID, Read, Created, host: (.Subject | split(" ")[2]), ok: (.Subject | endswith("succeeded"))}]'}
      - {name: stale, program: '[$reports[] | . as $r | select((.ok | not) and any($reports[]; .ok and .host == $r.host and .Created > $r.Created))]'}
      - {name: latest, program: '$reports | group_by(.host) | map(max_by(.Created))'}
      - {operation: PUT /api/v1/messages, args: '{body: {IDs: [$stale[] | select(.Read | not).ID], Read: true}}'}
    answer: {pick: '$latest[] | select(.ok | not).host', over: '[$latest[] | select(.ok).host]'}
    assert: '. as $s | all($stale[]; $s.mails[.MessageID | split("@")[0]].read)'

  - id: b-backup-volume
    tags: [blind, group, long]
    request: adding up all the successful backup reports in my mailbox, how many GB got copied in total? and how many minutes did the longest single one take
    reference:
      - *mails
      - {name: copies, program: '[$mails[] | select(.From.Address == "backups@harbor.example") | .Snippet | capture("Copied (?<gb>[0-9]+) GB in (?<minutes>[0-9]+)") | map_values(tonumber)]'}
    answer: '[($copies | map(.gb) | add), ($copies | map(.minutes) | max)]'

  - id: b-demote-old-urgent
    tags: [blind, modify, edit]
    request: "Tidy my urgent tag: urgent mails older than 30 days that I've already read should lose it. The unread ones of that age get the tag overdue in place of urgent. Other tags stay, and so do newer mails."
    reference:
      - *mails
      - operation: PUT /api/v1/tags
        each: '[$mails[] | select((.Tags | index("urgent")) and (.Created | fromdate) < now - 30 * 86400)]'
        args: '{body: {IDs: [$item.ID], Tags: ($item.Tags - ["urgent"] + (if $item.Read then [] else ["overdue"] end))}}'
