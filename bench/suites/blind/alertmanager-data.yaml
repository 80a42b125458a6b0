version: 1
stray:
  - operation: POST /silences
    args: '{body: {matchers: [{name: "instance", value: "stray", isRegex: false}], createdBy: "stray", comment: "stray", startsAt: (now | todate), endsAt: (now + 3600 | todate)}}'
tasks:
  - id: b-wait-then-table
    tags: [blind, wait, rows]
    request: >-
      put in one silence for team storage, for 2 hours, starting 30 seconds from now (by robin, comment "SAN swap"). wait until it has really kicked in,
      then list the prod alerts that are still active, so neither silenced nor inhibited. columns: instance, severity, alert name. sort by instance, then alert name
    reference:
      - operation: POST /silences
        args: '{body: {matchers: [{name: "team", value: "storage", isRegex: false}], createdBy: "robin", comment: "SAN swap", startsAt: (now + 3 | todate), endsAt: (now + 7203 | todate)}}'
        program: .silenceID
        name: id
      - {operation: 'GET /silence/{silenceID}', args: '{silenceID: $id}', until: '.status.state == "active"', program: .status.state, name: state}
      - {operation: GET /alerts, name: alerts}
    rows: '[$alerts[] | select(.status.state == "active").labels | select(.env == "prod")] | sort_by([.instance, .alertname]) | map([.instance, .severity, .alertname])'
    ordered: true
    may_change: .new_silences
    assert:
      - '.new_silences | length == 1 and .[0].state == "active" and .[0].comment == "SAN swap" and .[0].by == "robin"'
      - '.new_silences[0] | (.ends - .starts - 7200 | fabs) <= 60'
  - id: b-silences-from-sheet
    tags: [blind, file, wait, typed]
    request: >-
      for each row of maintenance.csv with Go = yes, silence that instance from now for the given duration, created by its owner, with the reason as comment.
      but skip any instance that has a critical alert right now, muted or not. give me the instances you silenced and the ones you skipped for being critical, each sorted
    given:
      maintenance.csv: "\uFEFFMaintenance plan;;;;\r\n;;;;\r\nInstance;Duration (hours);Owner;Reason;Go?\r\nweb-2;1,5;sam;\"Kernel; then reboot\";yes\r\ndb-3;2;priya;Disk swap;yes\r\nweb-1;1;sam;Kernel;no\r\n;;;;\r\ncache-1;0,75;dana;\"RAM, the \"\"big\"\" kit\";Yes\r\npay-1;3;dana;TLS;yes\r\nweb-9;12;noor;Rebuild;yes\r\ndb-1;1;priya;Vacuum;no\r\n"
    schema: {type: object, additionalProperties: false, required: [silenced, skipped_critical], properties: {silenced: {type: array, items: {type: string}}, skipped_critical: {type: array, items: {type: string}}}}
    reference:
      - {operation: GET /alerts, program: 'map(.labels | select(.severity == "critical").instance)', name: critical}
      - program: '[["web-2", 1.5, "sam", "Kernel; then reboot"], ["db-3", 2, "priya", "Disk swap"], ["cache-1", 0.75, "dana", "RAM, the \"big\" kit"], ["pay-1", 3, "dana", "TLS"], ["web-9", 12, "noor", "Rebuild"]] | map(.[0] as $i | {instance: $i, hours: .[1], by: .[2], comment: .[3], skip: any($critical[]; . == $i)})'
        name: plan
      - operation: POST /silences
        each: '$plan | map(select(.skip | not))'
        args: '{body: {matchers: [{name: "instance", value: $item.instance, isRegex: false}], createdBy: $item.by, comment: $item.comment, startsAt: (now | todate), endsAt: (now + $item.hours * 3600 | todate)}}'
    result: '{silenced: ([$plan[] | select(.skip | not).instance] | sort), skipped_critical: ([$plan[] | select(.skip).instance] | sort)}'
    may_change: .new_silences
    assert:
      - '.new_silences | length == 3'
      - '.new_silences as $s | all($plan[] | select(.skip | not); . as $p | any($s[]; .by == $p.by and .comment == $p.comment and .state == "active" and (.matchers | tojson | contains($p.instance)) and ((.ends - .starts - $p.hours * 3600) | fabs) <= 600))'
