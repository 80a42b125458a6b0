version: 1
define:
  - &orders {operation: &list 'GET /buckets/{bucket_id}/collections/{collection_id}/records', args: '{bucket_id: "shop", collection_id: "orders"}', all_pages: true, program: .data, name: orders}
  - &customers {operation: *list, args: '{bucket_id: "shop", collection_id: "customers"}', all_pages: true, program: .data, name: customers}
  - &products {operation: *list, args: '{bucket_id: "shop", collection_id: "products"}', all_pages: true, program: .data, name: products}
  - &tickets {operation: *list, args: '{bucket_id: "support", collection_id: "tickets"}', all_pages: true, program: .data, name: tickets}
  - &leads {operation: *list, args: '{bucket_id: "crm", collection_id: "leads"}', all_pages: true, program: .data, name: leads}
  - &runs {operation: *list, args: '{bucket_id: "ops", collection_id: "runs"}', all_pages: true, program: .data, name: runs}
  - &patch 'PATCH /buckets/{bucket_id}/collections/{collection_id}/records/{id}'
stray:
  - operation: PUT /buckets/{bucket_id}/collections/{id}
    args: '{bucket_id: "ops", id: "stray", body: {data: {}}}'
tasks:
  - id: b-order-lines
    tags: [blind, rows, join]
    request: >-
      accounting wants every line item of the shop's paid and shipped orders, one row per item as it stands in the order.
      columns in this order: product name, quantity, order id, customer name, line value (quantity x the product's current price).
      if the customer no longer exists keep the row and leave the name empty
    reference: [*orders, *customers, *products]
    rows: '($customers | map({key: .id, value: .name}) | from_entries) as $c | ($products | map({key: .id, value: .}) | from_entries) as $p | [$orders[] | select(.status == "paid" or .status == "shipped") | . as $o | .items[] | [$p[.product_id].name, .quantity, $o.id, $c[$o.customer_id], .quantity * $p[.product_id].price]]'
  - id: b-customer-ranking
    tags: [blind, rows, join]
    request: >-
      rank ALL shop customers by what they spent in the last 90 days, counting only paid or shipped orders placed in that time.
      cols: spend, customer id, number of those orders, their biggest one's total. people with none stay in the list with 0 spend, 0 orders and the last cell blank.
      highest spend first, ties by customer id ascending
    reference: [*orders, *customers]
    rows: '[$orders[] | select((.status == "paid" or .status == "shipped") and (.placed | fromdate) > now - 90*86400)] as $r | [$customers[] | .id as $i | [$r[] | select(.customer_id == $i).total] | [(add // 0), $i, length, max]] | sort_by([-.[0], .[1]])'
    ordered: true
  - id: b-run-stats-typed
    tags: [blind, typed, group]
    request: >-
      stats per job from ops/runs, keyed by job name. failure_pct is a percentage of all its runs, to 2 decimals. median_ok_seconds is over the successful runs only
      (mean of the middle two when the count is even). last_failed_run is the id of the failed run that started most recently, null if it never failed
    schema:
      type: object
      additionalProperties:
        type: object
        additionalProperties: false
        required: [runs, failure_pct, median_ok_seconds, last_failed_run]
        properties: {runs: {type: integer}, failure_pct: {type: number}, median_ok_seconds: {type: number}, last_failed_run: {type: [string, "null"]}}
    reference: [*runs]
    result: '$runs | group_by(.job) | map(map(select(.result == "failed")) as $f | (map(select(.result == "ok").seconds) | sort) as $s | ($s | length) as $n | {key: .[0].job, value: {runs: length, failure_pct: ((($f | length) * 10000 / length | round) / 100), median_ok_seconds: (($s[($n - 1) / 2 | floor] + $s[$n / 2 | floor]) / 2), last_failed_run: ($f | max_by(.started) | .id)}}) | from_entries'
  - id: b-lead-owners-typed
    tags: [blind, typed, nulls]
    request: >-
      crm leads that aren't lost, summed up per owner, with the ownerless ones as one entry with owner null. avg_score to 2 decimals, over leads that have a score
      (0 is a real score). no_phone counts those with no phone number on file. zero_score_ids are the ids with a score of exactly 0, ascending
    schema:
      type: array
      items:
        type: object
        additionalProperties: false
        required: [owner, leads, avg_score, no_phone, zero_score_ids]
        properties: {owner: {type: [string, "null"]}, leads: {type: integer}, avg_score: {type: number}, no_phone: {type: integer}, zero_score_ids: {type: array, items: {type: string}}}
    reference: [*leads]
    result: '$leads | map(select(.stage != "lost")) | group_by(.owner) | map({owner: .[0].owner, leads: length, avg_score: (map(.score | numbers) | (add * 100 / length | round) / 100), no_phone: (map(select(.phone == null)) | length), zero_score_ids: (map(select(.score == 0).id) | sort)})'
  - id: b-credit-sheet
    tags: [blind, file, modify]
    request: >-
      goodwill.csv is from our german office. add each row's amount to that shop customer's credit, on top of what they have (match on email, ignoring case).
      only rows with Freigabe ja. someone can be on there twice, both count. skip addresses that aren't customers and tell me which they were
    given:
      goodwill.csv: "\uFEFFGutschriften Kundendienst;;;\r\n;;;\r\nE-Mail;Betrag (EUR);Freigabe;Grund\r\nrafael.grieco@post.example;12,50;ja;\"Verspätet; zweimal\"\r\nKeira.Lindqvist@Post.example;1.250,00;ja;Großauftrag\r\nchiara.ishida@post.example;40,00;nein;\r\n;;;\r\nnadia.grieco@post.example ;7,25;Ja;\"Kanne kaputt\r\nFoto liegt vor\"\r\nwilma.sturm@post.example;20,00;ja;\r\nrafael.grieco@post.example;5,00;ja;Porto\r\ngreta.rahimi@post.example;-15,00;ja;Korrektur\r\nhiro.grieco@post.example;9,00;;offen\r\n;;;\r\n"
    reference:
      - *customers
      - program: '{"rafael.grieco@post.example": 17.5, "keira.lindqvist@post.example": 1250, "nadia.grieco@post.example": 7.25, "greta.rahimi@post.example": -15}'
        name: plus
      - operation: *patch
        each: '$customers | map(select($plus[.email] != null))'
        args: '{bucket_id: "shop", collection_id: "customers", id: $item.id, body: {data: {credit: ($item.credit + $plus[$item.email])}}}'
    answer: {all: '"wilma.sturm@post.example"', not: '[]'}
  - id: b-stocktake-sheet
    tags: [blind, file, modify]
    request: >-
      set the stock of the shop products from stocktake.csv. take the recount where there is one, otherwise the first count.
      if both are blank nobody counted it, so leave that product alone. zero means the shelf is really empty
    given:
      stocktake.csv: "Stocktake - back hall,,,\r\n,,,\r\nProduct,Count,Re-count,Notes\r\nBirch Kettle,48,,\r\nRowan Kettle,14,0,\"water damage, all binned\"\r\nCedar Skillet,,,couldn't reach\r\nAlder Trowel,\"1,074\",,new pallet\r\n,,,\r\nBirch Trowel,0,,\r\nCedar Lamp,,52,\"the 12\"\" one\"\r\nRowan Lamp,80,83,\r\nAlder Easel,21,,\r\n,,,\r\nTOTAL,\"1,237\",135,\r\n"
    reference:
      - *products
      - program: '{"Birch Kettle": 48, "Rowan Kettle": 0, "Alder Trowel": 1074, "Birch Trowel": 0, "Cedar Lamp": 52, "Rowan Lamp": 83, "Alder Easel": 21}'
        name: counted
      - operation: *patch
        each: '$products | map(select($counted[.name] != null))'
        args: '{bucket_id: "shop", collection_id: "products", id: $item.id, body: {data: {stock: $counted[$item.name]}}}'
  - id: b-depots-import
    tags: [blind, file, create]
    request: >-
      load depots.csv into ops/config, one record per depot with its code as the id. fields: name, postcode and barcode (both text, exactly as in the sheet),
      bays (a number, null when blank) and active (true/false). nothing else
    given:
      depots.csv: "sep=;\r\nCode;Depot Name;Postcode;Barcode;No. of bays;Active?;Comment\r\n007;Dresden Süd;01067;00340434161094042557;12;TRUE;\r\n070;\"Łódź; hala \"\"B\"\"\";90-001;00340434161094042564;;FALSE;being built\r\n7;L'Haÿ-les-Roses;94240;90071992547409931;0;TRUE;\r\n1E3;Nice, port;06300;00340434161094042588;3;FALSE;\r\n;;;;;;\r\n"
    reference:
      - operation: PUT /buckets/{bucket_id}/collections/{collection_id}/records/{id}
        each: '[["007", "Dresden Süd", "01067", "00340434161094042557", 12, true], ["070", "Łódź; hala \"B\"", "90-001", "00340434161094042564", null, false], ["7", "L\u0027Haÿ-les-Roses", "94240", "90071992547409931", 0, true], ["1E3", "Nice, port", "06300", "00340434161094042588", 3, false]]'
        args: '{bucket_id: "ops", collection_id: "config", id: $item[0], body: {data: {name: $item[1], postcode: $item[2], barcode: $item[3], bays: ($item[4] // null), active: $item[5]}}}'
  - id: b-judge-unassigned
    tags: [blind, judgement, edit]
    request: >-
      read the open support tickets that nobody is assigned to and decide what each is really about: billing, delivery, access, defect or suggestion.
      billing goes to dana, delivery and defect to sam, access to priya. suggestions stay unassigned but get priority low. change nothing else
    reference:
      - *tickets
      - operation: *patch
        each: '[$tickets[] | select(.status == "open" and .assignee == null) | . + {topic: $truth.tickets[.id]} | select(.topic != "suggestion" or .priority != "low")]'
        args: '{bucket_id: "support", collection_id: "tickets", id: $item.id, body: {data: ({billing: {assignee: "dana"}, delivery: {assignee: "sam"}, defect: {assignee: "sam"}, access: {assignee: "priya"}, suggestion: {priority: "low"}}[$item.topic])}}'
  - id: b-judge-waiting-typed
    tags: [blind, judgement, typed, join]
    request: >-
      for every support ticket in status waiting, read it and give me its topic, plus the tier of the shop customer who raised it (null if there's no such customer). oldest ticket first
    schema:
      type: array
      items:
        type: object
        additionalProperties: false
        required: [ticket, topic, tier]
        properties: {ticket: {type: string, description: the ticket's id}, topic: {enum: [billing, delivery, access, defect, suggestion]}, tier: {type: [string, "null"]}}
    reference:
      - *tickets
      - *customers
      - program: '($customers | map({key: .id, value: .tier}) | from_entries) as $c | $tickets | map(select(.status == "waiting")) | sort_by(.opened) | map({ticket: .id, topic: $truth.tickets[.id], tier: $c[.customer_id]})'
        name: right
    assert:
      - '($result | map([.ticket, .tier])) == ($right | map([.ticket, .tier]))'
      - '[$result[] | select(.topic != $before.truth.tickets[.ticket])] | length <= 4'
  - id: b-conditional-flags
    tags: [blind, wait, modify]
    request: >-
      look at ops/runs. if more than 20% of all import-stock runs failed, turn off gift_cards in the gateway record of ops/config.
      separately, if more than 20% of all export-ledger runs failed, turn on live_chat there and halve its burst limit. don't touch staging.
      tell me both failure rates in percent, one decimal
    reference:
      - *runs
      - {program: '$runs | group_by(.job) | map({key: .[0].job, value: ((map(select(.result == "failed")) | length) * 100 / length)}) | from_entries', name: rate}
      - {operation: 'GET /buckets/{bucket_id}/collections/{collection_id}/records/{id}', args: '{bucket_id: "ops", collection_id: "config", id: "gateway"}', program: .data, name: gw}
      - operation: *patch
        when: '$rate["import-stock"] > 20 or $rate["export-ledger"] > 20'
        args: '{bucket_id: "ops", collection_id: "config", id: "gateway", body: {data: ($gw | {flags, limits} | if $rate["import-stock"] > 20 then .flags.gift_cards = false else . end | if $rate["export-ledger"] > 20 then .flags.live_chat = true | .limits.burst /= 2 else . end)}}'
    answer: {all: '[$rate["import-stock", "export-ledger"] | (. * 10 | round) / 10]', tolerance: 0.05, not: '[]'}
