# yaml-language-server: $schema=../../recipe/schema.json
version: 2
request: take {artist} out of my playlist {playlist}
description: Removes every track by one artist. Try it with --dry-run first.
source:
  sandboxes: [spotify]
inputs:
  artist: {type: string, default: Queen}
  playlist: {type: string, default: My Rock}
max_writes: 1
steps:
  - call:
      goal: Find the playlist
      operation: GET /me/playlists
      all_pages: true
      program: '[.items[] | select((.name | ascii_downcase) == ($playlist | ascii_downcase)) | {id, name}]'
      name: lists
    single: true
  - call:
      goal: Find the artist's tracks in it
      operation: GET /playlists/{playlist_id}/items
      args: '{playlist_id: $lists[0].id}'
      all_pages: true
      program: '[.items[].item | select(any(.artists[]?; (.name | ascii_downcase) == ($artist | ascii_downcase))) | {name, uri}]'
      name: tracks
  - call:
      goal: Remove them
      operation: DELETE /playlists/{playlist_id}/items
      when: $tracks | length > 0
      args: '{playlist_id: $lists[0].id, body: {items: ($tracks | map({uri}) | unique)}}'
result: $tracks
answer: '"Tracks by \($artist) taken out of \($lists[0].name): \($tracks | length)."'
