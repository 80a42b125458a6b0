version: 1
may_change: .opened, .mails[$after.opened[] | select($after.mails[.].read)].read
define:
  - &mails {operation: GET /api/v1/messages, args: '{limit: 500}', all_pages: true, program: .messages, name: mails}
  - &invoices
    program: '[$mails[] | select(.From.Address | startswith("billing@")) | {ID, Tags} + (.Subject | capture("Invoice (?<no>INV-[0-9]+) from (?<supplier>.+)")) + {euros: (.Snippet | capture("EUR (?<a>[0-9.]+)").a | tonumber), paid: any(.Tags[]; . == "paid")}]'
    name: invoices
  - &sheet {operation: 'GET /api/v1/message/{ID}/part/{PartID}', args: '{ID: first($mails[] | select(.Subject == "Trade fair expenses, corrected")).ID, PartID: "2"}', name: sheet}
stray:
  - operation: POST /api/v1/send
    args: '{body: {From: {Email: "robin@harbor.example"}, To: [{Email: "all@harbor.example"}], Subject: "stray", Text: "stray"}}'
tasks:
  - id: b-unpaid-running-total
    tags: [blind, rows]
    request: >-
      table of the supplier invoices in my mail that aren't tagged paid: amount due (plain number, keep the cents), invoice number (like INV-1234), supplier name, running total of the amounts.
      biggest amount first, equal amounts by invoice number ascending
    reference: [*mails, *invoices]
    rows: '$invoices | map(select(.paid | not)) | sort_by([-.euros, .no]) | [foreach .[] as $i (0; . + $i.euros; [$i.euros, $i.no, $i.supplier, .])]'
    ordered: true
  - id: b-backups-typed
    tags: [blind, typed, group]
    request: >-
      summarise all the backup report mails per host, hosts alphabetical. gb_copied is the total over its successful backups.
      latest_failure is the reason given in its newest failed report (just the words after "Stopped early: ", no full stop), null if it never failed
    schema:
      type: array
      items:
        type: object
        additionalProperties: false
        required: [host, succeeded, failed, gb_copied, latest_failure]
        properties: {host: {type: string}, succeeded: {type: integer}, failed: {type: integer}, gb_copied: {type: integer}, latest_failure: {type: [string, "null"]}}
    reference: [*mails]
    result: '[$mails[] | select(.From.Address == "backups@harbor.example") | . + (.Subject | capture("Backup of (?<host>[a-z]+) (?<how>.+)"))] | group_by(.host) | map(map(select(.how == "FAILED")) as $f | map(select(.how == "succeeded")) as $s | {host: .[0].host, succeeded: ($s | length), failed: ($f | length), gb_copied: ($s | map(.Snippet | capture("Copied (?<g>[0-9]+) GB").g | tonumber) | add), latest_failure: (if ($f | length) == 0 then null else $f | max_by(.Created).Snippet | ltrimstr("Stopped early: ") | rtrimstr(".") end)})'
    ordered: true
  - id: b-expenses-diff
    tags: [blind, rows, file, join]
    request: >-
      noor sent the trade fair expenses sheet twice. give me only the lines that are new or changed in the later one: item, person, old euros (blank if the line is new), new euros, increase (for a new line, its full amount)
    reference:
      - *mails
      - *sheet
      - {operation: 'GET /api/v1/message/{ID}/part/{PartID}', args: '{ID: first($mails[] | select(.Subject == "Trade fair expenses")).ID, PartID: "2"}', name: old}
    rows: '[$sheet[] | . as $n | ([$old[] | select(.person == $n.person and .item == $n.item).euros | tonumber][0]) as $o | (.euros | tonumber) as $e | select($o != $e) | [.item, .person, $o, $e, $e - ($o // 0)]]'
  - id: b-save-every-attachment
    tags: [blind, file]
    request: download every attachment in my mailbox, old versions too, unchanged. if two have the same name i still want both
    reference:
      - *mails
      - operation: 'GET /api/v1/message/{ID}/part/{PartID}'
        each: '$mails | map(select(.Attachments > 0))'
        args: '{ID: $item.ID, PartID: "2"}'
        save: '$item.MessageID[0:4] + (if $item.Subject | startswith("Firmware") then "-printer-4.2.bin" else "-expenses.csv" end)'
  - id: b-save-audit-eml
    tags: [blind, file]
    request: the auditor wants the originals. save the raw source of each invoice mail that is tagged audit and is for more than 3000 euros, one file each, named after the invoice like INV-1234.eml
    reference:
      - *mails
      - *invoices
      - operation: 'GET /api/v1/message/{ID}/raw'
        each: '$invoices | map(select(.euros > 3000 and any(.Tags[]; . == "audit")))'
        args: '{ID: $item.ID}'
        save: '$item.no + ".eml"'
    assert: '($saved | keys) == ([$invoices[] | select(.euros > 3000 and any(.Tags[]; . == "audit")) | .no + ".eml"] | sort)'
  - id: b-send-files-if
    tags: [blind, file, wait]
    request: >-
      check the total of noor's latest trade fair expenses sheet. if it's over 2000 euros, mail dana@harbor.example (cc noor@harbor.example) with both "Antrag März.csv" and cover.txt attached, subject "Over budget".
      otherwise send only cover.txt, just to noor, subject "Approved". from robin@harbor.example, and put the exact total in the body, written like 1234.56
    files:
      Antrag März.csv: "\uFEFFPosten;Betrag\r\n\"Stand; groß\";950,00 €\r\nTaxi;41,00 €\r\n;\r\n"
      cover.txt: "Trade fair\tcover note  \n\nSigned: \"R. Vale\" \\ finance"
      draft.txt: "Not for sending.\n"
    reference:
      - *mails
      - *sheet
      - {program: '$sheet | map(.euros | tonumber) | add', name: total}
      - operation: POST /api/v1/send
        when: '$total > 2000'
        args: '{body: {From: {Email: "robin@harbor.example"}, To: [{Email: "dana@harbor.example"}], Cc: [{Email: "noor@harbor.example"}], Subject: "Over budget", Text: "Total: \($total).00", Attachments: [{Filename: "Antrag März.csv", Content: {"$file_base64": "Antrag März.csv"}}, {Filename: "cover.txt", Content: {"$file_base64": "cover.txt"}}]}}'
    may_change: .sent[0].text
    assert: '.sent | length == 1 and (.[0].text | contains("2272.00"))'
  - id: b-bank-sheet-tags
    tags: [blind, file, modify]
    request: >-
      bank.csv is the export from our bank. for each payment with status Booked, find the invoice mail it refers to. if the payment covers the amount due to the cent, add the tag paid,
      if it's less add the tag short instead. keep the tags they already have. ignore rows that aren't for an invoice in my mail
    given:
      bank.csv: "\uFEFFAccount statement;Harbor Ltd;;\r\n;;;\r\nPayee;Payment Reference;Amount (EUR);Status\r\nCorvid Hosting;INV-2043;-1.413,00;Booked\r\nTidewater Freight;\"Freight; inv-2302, thanks\";-3.483,50;Booked\r\nOakum Packaging;Your INV-2106;-4.922,99;Booked\r\nPaperwren;INV-2386;-1.893,75;Returned\r\n;;;\r\nOakum Packaging;INV-2295 boxes;-803,25;Booked\r\nLumen Power;INV-2239;-853,75;Booked\r\nLumen Power;INV-2999;-120,00;Booked\r\nBank;Account fee;-9,90;Booked\r\nTidewater Freight;INV-2204;-4.413,75;Booked\r\nTidewater Freight;INV-2288;-4.413,75;Pending\r\n;;;\r\n"
    reference:
      - *mails
      - *invoices
      - {program: '{"INV-2043": 1413, "INV-2302": 3483.5, "INV-2106": 4922.99, "INV-2295": 803.25, "INV-2239": 853.75, "INV-2204": 4413.75}', name: booked}
      - operation: PUT /api/v1/tags
        each: '$invoices | map(select($booked[.no] != null))'
        args: '{body: {IDs: [$item.ID], Tags: ($item.Tags + [if $booked[$item.no] >= $item.euros then "paid" else "short" end])}}'
  - id: b-judge-customer-mail
    tags: [blind, judgement, rows]
    request: >-
      go through the customer mails (senders at post.example) and judge from each which desk should take it: courier if the parcel is missing or has to go somewhere else,
      warehouse if they want to send goods back, accounts if it's about paperwork. one row per mail, columns: desk, order number (digits only), sender's address, and yes or no for whether it's tagged urgent
    reference: [*mails]
    rows: '[$mails[] | select(.From.Address | endswith("@post.example")) | [(.Subject | if test("^(Where is|New address)") then "courier" elif test("^Returning") then "warehouse" elif test("^Copy of the invoice") then "accounts" else error("unknown kind") end), (.Subject | capture("(?<n>[0-9]+)").n), .From.Address, (if any(.Tags[]; . == "urgent") then "yes" else "no" end)]]'
