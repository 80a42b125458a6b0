# OpenAPI, with a shorthand that document.go expands:
#   $Name                        a reference to that schema
#   scopes, body, status, reply  an operation's security, JSON request body, success status (200 if absent) and its JSON body
#   retired: true                a new app cannot use this, so only the sandbox's document has it
#   retired: {...}               keys that only the sandbox's document adds or replaces
openapi: 3.0.3
info:
  title: Spotify
  version: "2026-12"
  description: >-
    Music: search for tracks, albums, artists and playlists; read and change the signed-in user's library
    (saved or liked songs and albums), followed artists and playlists; control playback and the queue on their devices.

shared:
  - &str {type: string}
  - &int {type: integer}
  - &bool {type: boolean}
  - &strings {type: array, items: *str}
  - &link {type: string, nullable: true}
  - &time {type: string, format: date-time}
  - &images {type: array, items: $Image}
  - &popularity {type: integer, description: From 0 to 100}
  - &albumID {name: id, in: path, required: true, description: The album's id, schema: *str}
  - &artistID {name: id, in: path, required: true, description: The artist's id, schema: *str}
  - &playlistID {name: playlist_id, in: path, required: true, description: The playlist's id, schema: *str}
  - &limit {name: limit, in: query, description: Page size, schema: &pageSize {type: integer, minimum: 1, maximum: 50, default: 20}}
  - &shortLimit {name: limit, in: query, description: Page size, schema: {type: integer, minimum: 1, maximum: 10, default: 5, retired: *pageSize}}
  - &offset {name: offset, in: query, description: How many items to skip, schema: {type: integer, minimum: 0, default: 0}}
  - &device {name: device_id, in: query, description: The device's id; the active device if absent, schema: *str}
  - &types {name: additional_types, in: query, description: "Give episode, or else item is null while a podcast plays", schema: {type: string, enum: [episode, track]}}
  - &commaList {in: query, required: true, style: form, explode: false}
  - &ids {<<: *commaList, name: ids, schema: {type: array, items: *str, maxItems: 50}}
  - &libraryURIs
    <<: *commaList
    name: uris
    description: URIs of tracks, albums, artists, playlists or users, such as spotify:track:ID or spotify:artist:ID
    schema: {type: array, items: *str, maxItems: 40}
  - &trackURIs {type: array, items: *str, maxItems: 100, description: "Track URIs, such as spotify:track:ID"}
  - &details
    name: {type: string, description: The playlist's name}
    description: *str
    public: {type: boolean, description: False makes it private. A new playlist is public by default}
    collaborative: {type: boolean, description: Whether others may edit it; only for a private playlist}
  - &editPlaylists [playlist-modify-public, playlist-modify-private]
  - &editLibrary [user-library-modify, user-follow-modify, playlist-modify-public]
  - &command {tags: [Player], scopes: [user-modify-playback-state], status: 204, parameters: [*device]}
  - &idle {"204": {description: Nothing is playing}}
  - &links {uri: *str, type: *str, href: *str, external_urls: {type: object, properties: {spotify: *str}}}
  - &identity {<<: *links, id: *str, name: *str}
  - &page {href: *str, total: *int, limit: *int, offset: *int, next: *link, previous: *link}
  - &album
    <<: *identity
    album_type: {type: string, enum: [album, single, compilation]}
    artists: &artists {type: array, items: $SimpleArtist}
    release_date: {type: string, description: "YYYY-MM-DD, or just the year or month"}
    release_date_precision: {type: string, enum: [year, month, day]}
    total_tracks: *int
    images: *images
  - &track
    <<: *identity
    artists: *artists
    track_number: *int
    disc_number: *int
    duration_ms: *int
    explicit: *bool
    is_local: *bool
    is_playable: *bool
  - &playlist
    <<: *identity
    description: {type: string, nullable: true}
    owner: $User
    public: {type: boolean, nullable: true}
    collaborative: *bool
    snapshot_id: *str
    images: {type: array, nullable: true, items: $Image}
  - &user {<<: *links, id: *str, display_name: {type: string, nullable: true}}
  - &playing
    item: $Track
    is_playing: *bool
    progress_ms: *int
    context: $Context
    currently_playing_type: {type: string, description: "track, episode (of a podcast), ad or unknown"}
    timestamp: *int
    actions: {type: object}

paths:
  /search:
    get:
      operationId: search
      tags: [Search]
      summary: Search for tracks (songs), albums, artists or public playlists by name
      description: Results include covers, namesakes and near misses. The user's own playlists are at /me/playlists.
      parameters:
        - name: q
          in: query
          required: true
          description: "Words to look for, and any of the filters artist:, album:, track:, genre:, year:1990-1999 and tag:new (albums of the last two weeks)"
          schema: *str
        - {<<: *commaList, name: type, description: What to look for, schema: {type: array, items: {type: string, enum: [track, album, artist, playlist]}}}
        - *shortLimit
        - {<<: *offset, schema: {type: integer, minimum: 0, maximum: 1000, default: 0}}
      reply: $SearchResults
  /tracks/{id}:
    get:
      operationId: getTrack
      tags: [Tracks]
      summary: Get a track (song)
      parameters: [{name: id, in: path, required: true, description: The track's id, schema: *str}]
      reply: $Track
  /tracks:
    get: {operationId: getTracks, tags: [Tracks], summary: Get several tracks by id, parameters: [*ids], reply: $Tracks}
  /albums/{id}:
    get: {operationId: getAlbum, tags: [Albums], summary: Get an album, parameters: [*albumID], reply: $Album}
  /albums:
    get:
      operationId: getAlbums
      tags: [Albums]
      summary: Get several albums by id
      parameters: [{<<: *ids, schema: {type: array, items: *str, maxItems: 20}}]
      reply: $Albums
  /albums/{id}/tracks:
    get: {operationId: listAlbumTracks, tags: [Albums], summary: List an album's tracks in order, parameters: [*albumID, *limit, *offset], reply: $SimpleTrackPage}
  /artists/{id}:
    get: {operationId: getArtist, tags: [Artists], summary: Get an artist and their genres, parameters: [*artistID], reply: $Artist}
  /artists:
    get: {operationId: getArtists, tags: [Artists], summary: Get several artists by id, parameters: [*ids], reply: $Artists}
  /artists/{id}/albums:
    get:
      operationId: listArtistAlbums
      tags: [Artists]
      summary: List an artist's albums, singles, compilations and guest appearances
      parameters:
        - *artistID
        - <<: *commaList
          name: include_groups
          required: false
          description: Which kinds of release; all if absent
          schema: {type: array, items: &group {type: string, enum: [album, single, compilation, appears_on]}}
        - *shortLimit
        - *offset
      reply: $AlbumPage
  /artists/{id}/top-tracks:
    retired: true
    get: {operationId: listArtistTopTracks, tags: [Artists], summary: List an artist's ten most popular tracks (songs), parameters: [*artistID], reply: $Tracks}
  /artists/{id}/related-artists:
    retired: true
    get: {operationId: listRelatedArtists, tags: [Artists], summary: List artists similar to an artist, parameters: [*artistID], reply: $Artists}
  /browse/new-releases:
    retired: true
    get: {operationId: listNewReleases, tags: [Albums], summary: List newly released albums and singles, parameters: [*limit, *offset], reply: $NewReleases}
  /recommendations:
    retired: true
    get:
      operationId: getRecommendations
      tags: [Tracks]
      summary: Recommend tracks like some artists, tracks or genres (1 to 5 seeds in all)
      parameters:
        - &seed {<<: *commaList, name: seed_artists, required: false, description: Artist ids, schema: *strings}
        - {<<: *seed, name: seed_tracks, description: Track ids}
        - {<<: *seed, name: seed_genres, description: Genre names}
        - {name: limit, in: query, description: How many tracks, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
      reply: $Recommendations

  /me:
    get: {operationId: getProfile, tags: [User], summary: Get the current user's profile and name, scopes: [user-read-private], reply: $Profile}
  /me/top/{type}:
    get:
      operationId: listTopItems
      tags: [User]
      summary: List the user's top (favourite, most played) artists or tracks, best first
      scopes: [user-top-read]
      parameters:
        - {name: type, in: path, required: true, schema: {type: string, enum: [artists, tracks]}}
        - name: time_range
          in: query
          description: About four weeks, six months or a year
          schema: {type: string, enum: [short_term, medium_term, long_term], default: medium_term}
        - *limit
        - *offset
      reply: $TopPage
  /me/tracks:
    get:
      operationId: listSavedTracks
      tags: [Library]
      summary: List the user's saved tracks (liked songs, their music library), latest first
      scopes: [user-library-read]
      parameters: [*limit, *offset]
      reply: $SavedTrackPage
  /me/albums:
    get:
      operationId: listSavedAlbums
      tags: [Library]
      summary: List the user's saved albums, latest first
      scopes: [user-library-read]
      parameters: [*limit, *offset]
      reply: $SavedAlbumPage
  /me/following:
    get:
      operationId: listFollowedArtists
      tags: [Library]
      summary: List the artists that the user follows
      scopes: [user-follow-read]
      parameters:
        - {name: type, in: query, required: true, schema: {type: string, enum: [artist]}}
        - {name: after, in: query, description: The cursor from the page before, schema: *str}
        - *limit
      reply: $FollowedArtists
  /me/library:
    put:
      operationId: saveToLibrary
      tags: [Library]
      summary: Save (like) tracks or albums to the library, or follow artists or playlists
      scopes: *editLibrary
      parameters: [*libraryURIs]
    delete:
      operationId: removeFromLibrary
      tags: [Library]
      summary: Remove saved tracks or albums from the library, unfollow artists, or unfollow (delete) playlists
      scopes: *editLibrary
      parameters: [*libraryURIs]
  /me/library/contains:
    get:
      operationId: checkLibrary
      tags: [Library]
      summary: Check whether each item is saved or followed
      scopes: [user-library-read, user-follow-read, playlist-read-private]
      parameters: [*libraryURIs]
      reply: {type: array, items: *bool}

  /me/playlists:
    get:
      operationId: listPlaylists
      tags: [Playlists]
      summary: List the playlists that the user owns or follows
      scopes: [playlist-read-private, playlist-read-collaborative]
      parameters: [*limit, *offset]
      reply: $PlaylistPage
    post:
      operationId: createPlaylist
      tags: [Playlists]
      summary: Create an empty playlist
      scopes: *editPlaylists
      body: {type: object, required: [name], properties: *details}
      status: 201
      reply: $Playlist
  /playlists/{playlist_id}:
    get: {operationId: getPlaylist, tags: [Playlists], summary: Get a playlist's details, parameters: [*playlistID], reply: $Playlist}
    put:
      operationId: changePlaylist
      tags: [Playlists]
      summary: Rename a playlist, change its description, or make it public or private
      scopes: *editPlaylists
      parameters: [*playlistID]
      body: {type: object, properties: *details}
  /playlists/{playlist_id}/items:
    get:
      operationId: listPlaylistItems
      tags: [Playlists]
      summary: List a playlist's tracks (songs) in order
      scopes: [playlist-read-private, playlist-read-collaborative]
      parameters: [*playlistID, *limit, *offset]
      reply: $PlaylistItemPage
    post:
      operationId: addPlaylistItems
      tags: [Playlists]
      summary: Add tracks (songs) to a playlist
      scopes: *editPlaylists
      parameters: [*playlistID]
      body:
        type: object
        required: [uris]
        properties:
          uris: *trackURIs
          position: {type: integer, minimum: 0, description: "Where to insert them, counted from 0; at the end if absent"}
      status: 201
      reply: $PlaylistVersion
    put:
      operationId: reorderOrReplacePlaylistItems
      tags: [Playlists]
      summary: Move tracks within a playlist, or replace all of its tracks with uris
      scopes: *editPlaylists
      parameters: [*playlistID]
      body:
        type: object
        properties:
          uris: *trackURIs
          range_start: {type: integer, minimum: 0, description: "The position of the first track to move, counted from 0"}
          range_length: {type: integer, minimum: 1, default: 1, description: How many tracks to move}
          insert_before: {type: integer, minimum: 0, description: The position to put them before; the playlist's length for the end}
      reply: $PlaylistVersion
    delete:
      operationId: removePlaylistItems
      tags: [Playlists]
      summary: Remove tracks (songs) from a playlist, every occurrence of each
      scopes: *editPlaylists
      parameters: [*playlistID]
      body:
        type: object
        required: [items]
        properties:
          items: {type: array, maxItems: 100, items: {type: object, required: [uri], properties: {uri: {type: string, description: The track's URI}}}}
      reply: $PlaylistVersion

  /me/player:
    get:
      operationId: getPlaybackState
      tags: [Player]
      summary: "Get the state of playback: track, device, volume, repeat and shuffle"
      scopes: [user-read-playback-state]
      parameters: [*types]
      reply: $PlaybackState
      responses: *idle
    put:
      <<: *command
      operationId: transferPlayback
      summary: Transfer playback to another device
      parameters: []
      body:
        type: object
        required: [device_ids]
        properties:
          device_ids: {type: array, items: *str, minItems: 1, maxItems: 1}
          play: {type: boolean, description: True also starts playing; otherwise playback stays as it is}
  /me/player/currently-playing:
    get:
      operationId: getCurrentlyPlaying
      tags: [Player]
      summary: Get the track (song) that is playing now
      scopes: [user-read-currently-playing]
      parameters: [*types]
      reply: $CurrentlyPlaying
      responses: *idle
  /me/player/devices:
    get: {operationId: listDevices, tags: [Player], summary: List the user's devices, scopes: [user-read-playback-state], reply: $Devices}
  /me/player/recently-played:
    get:
      operationId: listRecentlyPlayed
      tags: [Player]
      summary: List recently played tracks, latest first
      scopes: [user-read-recently-played]
      parameters:
        - *limit
        - {name: before, in: query, description: Only plays before this Unix time in milliseconds, schema: *int}
        - {name: after, in: query, description: Only plays after this Unix time in milliseconds; not with before, schema: *int}
      reply: $PlayHistoryPage
  /me/player/queue:
    get:
      operationId: getQueue
      tags: [Player]
      summary: Get the queue of tracks that play next
      scopes: [user-read-currently-playing, user-read-playback-state]
      reply: $Queue
    post:
      <<: *command
      operationId: addToQueue
      summary: Add one track (song) to the queue
      parameters: [{name: uri, in: query, required: true, description: "The track's URI, such as spotify:track:ID", schema: *str}, *device]
  /me/player/play:
    put:
      <<: *command
      operationId: play
      summary: Play tracks (uris) or an album, artist or playlist (context_uri); with no body, resume
      body:
        type: object
        properties:
          context_uri: {type: string, description: "The URI of an album, an artist or a playlist; never of a track"}
          uris: {type: array, items: *str, description: Track URIs; not with context_uri}
          offset: {type: object, description: "The track to start at: its position from 0, or its URI", properties: {position: *int, uri: *str}}
          position_ms: {type: integer, minimum: 0}
  /me/player/pause:
    put: {<<: *command, operationId: pause, summary: Pause playback, description: Answers 403 when already paused.}
  /me/player/next:
    post: {<<: *command, operationId: skipToNext, summary: Skip to the next track}
  /me/player/previous:
    post: {<<: *command, operationId: skipToPrevious, summary: Go back to the previous track}
  /me/player/seek:
    put:
      <<: *command
      operationId: seek
      summary: Seek to a position in the current track
      parameters: [{name: position_ms, in: query, required: true, schema: {type: integer, minimum: 0}}, *device]
  /me/player/repeat:
    put:
      <<: *command
      operationId: setRepeat
      summary: Set the repeat mode
      parameters:
        - name: state
          in: query
          required: true
          description: track repeats the single track; context repeats the album or playlist
          schema: {type: string, enum: [track, context, "off"]}
        - *device
  /me/player/shuffle:
    put:
      <<: *command
      operationId: setShuffle
      summary: Turn shuffle on or off
      parameters: [{name: state, in: query, required: true, schema: *bool}, *device]
  /me/player/volume:
    put:
      <<: *command
      operationId: setVolume
      summary: Set the volume
      parameters: [{name: volume_percent, in: query, required: true, schema: {type: integer, minimum: 0, maximum: 100}}, *device]

components:
  securitySchemes:
    oauth_2_0:
      type: oauth2
      flows:
        authorizationCode:
          authorizationUrl: https://accounts.spotify.com/authorize
          tokenUrl: https://accounts.spotify.com/api/token
          scopes:
            playlist-modify-private: Change private playlists
            playlist-modify-public: Change public playlists
            playlist-read-collaborative: See playlists that are shared with the user
            playlist-read-private: See private playlists
            user-follow-modify: Follow and unfollow
            user-follow-read: See who is followed
            user-library-modify: Save and remove tracks and albums
            user-library-read: See saved tracks and albums
            user-modify-playback-state: Control playback
            user-read-currently-playing: See what is playing
            user-read-playback-state: See the player and devices
            user-read-private: See the profile
            user-read-recently-played: See what was played lately
            user-top-read: See top artists and tracks
        clientCredentials: {tokenUrl: "https://accounts.spotify.com/api/token", scopes: {}}
  schemas:
    Error: {type: object, properties: {error: {type: object, properties: {status: *int, message: *str, reason: *str}}}}
    Image: {type: object, properties: {url: *str, width: &size {type: integer, nullable: true}, height: *size}}
    Followers: {type: object, properties: {total: *int, href: *link}}
    Context: {type: object, nullable: true, description: "The album, artist or playlist that is played from", properties: *links}
    SimpleArtist: {type: object, properties: *identity}
    Artist:
      type: object
      properties: {<<: *identity, genres: *strings, images: *images, retired: {popularity: *popularity, followers: $Followers}}
    SimpleAlbum: {type: object, properties: {<<: *album, retired: {album_group: *group, available_markets: *strings}}}
    Album:
      type: object
      properties:
        <<: *album
        tracks: $SimpleTrackPage
        copyrights: {type: array, items: {type: object, properties: {text: *str, type: *str}}}
        external_ids: {type: object, properties: {upc: *str}}
        genres: {<<: *strings, description: Always empty; see the artist's}
        retired: {label: *str, popularity: *popularity, available_markets: *strings}
    SimpleTrack: {type: object, properties: {<<: *track, retired: {available_markets: *strings}}}
    Track:
      type: object
      properties:
        <<: *track
        album: $SimpleAlbum
        external_ids: {type: object, properties: {isrc: *str}}
        retired: {popularity: *popularity, available_markets: *strings}
    User: {type: object, properties: *user}
    Profile:
      type: object
      properties:
        <<: *user
        images: *images
        retired: {email: *str, country: *str, product: *str, followers: $Followers, explicit_content: {type: object}}
    SimplePlaylist:
      type: object
      nullable: true
      properties: {<<: *playlist, items: {type: object, properties: {total: *int, href: *str}}}
    Playlist: {type: object, properties: {<<: *playlist, followers: $Followers, items: $PlaylistItemPage}}
    PlaylistItem: {type: object, properties: {item: $Track, added_at: *time, added_by: $User, is_local: *bool}}
    PlaylistVersion: {type: object, properties: {snapshot_id: *str}}
    SavedTrack: {type: object, properties: {track: $Track, added_at: *time}}
    SavedAlbum: {type: object, properties: {album: $Album, added_at: *time}}
    Play: {type: object, properties: {track: $Track, played_at: *time, context: $Context}}
    Device:
      type: object
      properties:
        {id: *str, name: *str, type: *str, is_active: *bool, volume_percent: *size, supports_volume: *bool, is_private_session: *bool, is_restricted: *bool}
    CurrentlyPlaying: {type: object, properties: *playing}
    PlaybackState:
      type: object
      properties: {<<: *playing, device: $Device, repeat_state: {type: string, enum: [track, context, "off"]}, shuffle_state: *bool}
    Queue: {type: object, properties: {currently_playing: $Track, queue: &tracks {type: array, items: $Track}}}
    Devices: {type: object, properties: {devices: {type: array, items: $Device}}}
    Tracks: {type: object, properties: {tracks: *tracks}}
    Albums: {type: object, properties: {albums: {type: array, items: $Album}}}
    Artists: {type: object, properties: {artists: &fullArtists {type: array, items: $Artist}}}
    SearchResults:
      type: object
      description: One page for each type asked for
      properties: {tracks: $TrackPage, albums: $AlbumPage, artists: $ArtistPage, playlists: $PlaylistPage}
    NewReleases: {retired: true, type: object, properties: {albums: $AlbumPage}}
    Recommendations: {retired: true, type: object, properties: {tracks: *tracks, seeds: {type: array, items: {type: object}}}}
    TrackPage: {type: object, properties: {<<: *page, items: *tracks}}
    ArtistPage: {type: object, properties: {<<: *page, items: *fullArtists}}
    SimpleTrackPage: {type: object, properties: {<<: *page, items: {type: array, items: $SimpleTrack}}}
    AlbumPage: {type: object, properties: {<<: *page, items: {type: array, items: $SimpleAlbum}}}
    PlaylistPage: {type: object, properties: {<<: *page, items: {type: array, items: $SimplePlaylist}}}
    PlaylistItemPage: {type: object, properties: {<<: *page, items: {type: array, items: $PlaylistItem}}}
    SavedTrackPage: {type: object, properties: {<<: *page, items: {type: array, items: $SavedTrack}}}
    SavedAlbumPage: {type: object, properties: {<<: *page, items: {type: array, items: $SavedAlbum}}}
    TopPage: {type: object, properties: {<<: *page, items: {type: array, items: {anyOf: [$Artist, $Track]}}}}
    FollowedArtists:
      type: object
      properties:
        artists:
          type: object
          properties: {items: *fullArtists, total: *int, limit: *int, href: *str, next: *link, cursors: {type: object, properties: {after: *link}}}
    PlayHistoryPage:
      type: object
      properties:
        items: {type: array, items: $Play}
        limit: *int
        href: *str
        next: *link
        cursors: {type: object, nullable: true, properties: {after: *str, before: *str}}
