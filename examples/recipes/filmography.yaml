# yaml-language-server: $schema=../../recipe/schema.json
version: 2
request: report on the films of {director}
description: A director's best rated films, with their running times and takings.
source:
  sandboxes: [tmdb]
inputs:
  director: {type: string, default: Sofia Coppola}
  top: {type: integer, minimum: 1, default: 5}
steps:
  - call:
      goal: Find the director
      operation: GET /search/person
      args: '{query: $director}'
      program: .results | best(.name; $director) | values | {id, name}
      name: person
  - call:
      goal: Take the best rated films that they directed
      operation: GET /person/{person_id}/movie_credits
      args: '{person_id: $person.id}'
      program: '[.crew[] | select(.job == "Director")] | unique_by(.id) | sort_by(-.vote_average) | .[:$top] | map(.id)'
      name: ids
  - call:
      goal: Read each film's details
      operation: GET /movie/{movie_id}
      each: $ids
      args: '{movie_id: $item}'
      program: '{title, released: .release_date, rating: .vote_average, minutes: .runtime, revenue}'
      name: films
result: $films
answer: '"The \($films | length) best rated films of \($person.name)."'
