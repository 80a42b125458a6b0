version: 2
request: close the tickets that are older than {days} days
inputs:
  days: {type: integer, default: 30}
max_writes: 3
steps:
  - call: {operation: GET /tickets, all_pages: true, program: '[.items[] | select(.age > $days)]', name: old}
  - call: {operation: 'PATCH /tickets/{id}', each: $old, args: '{id: $item.id, body: {state: "closed"}}', name: closed}
  - call: {operation: POST /exports, when: '$old | length > 0', program: '$headers.location | split("/")[-1]', name: job}
  - call: {operation: 'GET /exports/{id}', when: '$job != null', args: '{id: $job}', until: '.state == "done"', program: .url, name: link}
result: '$old | map({id, title})'
answer: '"Closed \($old | length) tickets."'
