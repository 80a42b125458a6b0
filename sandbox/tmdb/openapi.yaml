# Written for this project. document.go drops x-anchors, and turns each x-reply into responses with that schema.
openapi: 3.0.3
info:
  title: TMDB
  version: "3"
  description: Movies, TV shows with their seasons and episodes, and the people, companies, networks and collections behind them. Search by name to find an id. Read only.
servers:
  - url: https://api.themoviedb.org/3
security:
  - bearer: []
  - api_key: []

x-anchors:
  - &string {type: string}
  - &integer {type: integer}
  - &number {type: number}
  - &boolean {type: boolean}
  - &date {type: string, format: date}
  - &optional {type: string, nullable: true}
  - &strings {type: array, items: *string}
  - &integers {type: array, items: *integer}
  - &image {type: string, nullable: true, description: "An image's path, to follow https://image.tmdb.org/t/p/original"}
  - &movie {name: movie_id, in: path, required: true, schema: *integer}
  - &tv {name: tv_id, in: path, required: true, schema: *integer}
  - &person {name: person_id, in: path, required: true, schema: *integer}
  - &collection {name: collection_id, in: path, required: true, schema: *integer}
  - &company {name: company_id, in: path, required: true, schema: *integer}
  - &network {name: network_id, in: path, required: true, schema: *integer}
  - &credit {name: credit_id, in: path, required: true, schema: *string}
  - &review {name: review_id, in: path, required: true, schema: *string}
  - &season {name: season_number, in: path, required: true, schema: *integer}
  - &episode {name: episode_number, in: path, required: true, schema: *integer}
  - &mediaType {name: media_type, in: path, required: true, schema: {type: string, enum: [all, movie, tv, person]}}
  - &timeWindow {name: time_window, in: path, required: true, schema: {type: string, enum: [day, week]}}
  - &query {name: query, in: query, required: true, schema: *string, description: The name or a part of it}
  - &page {name: page, in: query, schema: {type: integer, minimum: 1, maximum: 500, default: 1}}
  - &adult {name: include_adult, in: query, schema: *boolean}
  - &region {name: region, in: query, schema: *string, description: "ISO 3166-1, such as US"}
  - &year {name: year, in: query, schema: *integer, description: The year of any release}
  - &primaryYear {name: primary_release_year, in: query, schema: *integer, description: The year of the first release}
  - &firstAirYear {name: first_air_date_year, in: query, schema: *integer}
  - &append {name: append_to_response, in: query, schema: *string, description: "Sub-resources to include, such as credits,images"}
  - &imageLanguage {name: include_image_language, in: query, schema: *string, description: "Such as en,null"}
  - &genres {name: with_genres, in: query, schema: *string, description: "Genre ids: 1,2 for all of them, 1|2 for any"}
  - &noGenres {name: without_genres, in: query, schema: *string}
  - &keywords {name: with_keywords, in: query, schema: *string, description: Keyword ids}
  - &noKeywords {name: without_keywords, in: query, schema: *string}
  - &companies {name: with_companies, in: query, schema: *string, description: Company ids}
  - &noCompanies {name: without_companies, in: query, schema: *string}
  - &minRating {name: vote_average.gte, in: query, schema: *number}
  - &maxRating {name: vote_average.lte, in: query, schema: *number}
  - &minVotes {name: vote_count.gte, in: query, schema: *integer}
  - &maxVotes {name: vote_count.lte, in: query, schema: *integer}
  - &minRuntime {name: with_runtime.gte, in: query, schema: *integer, description: Minutes}
  - &maxRuntime {name: with_runtime.lte, in: query, schema: *integer, description: Minutes}
  - &language {name: with_original_language, in: query, schema: *string, description: "ISO 639-1, such as en"}
  - &translation {name: language, in: query, schema: *string, description: "The language of titles and texts in the reply, such as de-DE; it does not filter"}
  - &country {name: with_origin_country, in: query, schema: *string, description: "ISO 3166-1, such as US"}
  - &titleFields
    id: *integer
    overview: *string
    original_language: *string
    popularity: *number
    vote_average: {type: number, description: "The rating, from 0 to 10"}
    vote_count: *integer
    poster_path: *image
    backdrop_path: *image
    adult: *boolean
  - &detailsFields
    genres: {type: array, items: {$ref: "#/components/schemas/Genre"}}
    homepage: *string
    status: *string
    tagline: *string
    production_companies: {type: array, items: {$ref: "#/components/schemas/Company"}}
    production_countries: {type: array, items: {$ref: "#/components/schemas/Country"}}
    spoken_languages: {type: array, items: {$ref: "#/components/schemas/Language"}}
  - &personFields
    id: {type: integer, description: "The person's id"}
    name: *string
    gender: {type: integer, description: "0 unknown, 1 female, 2 male, 3 non-binary"}
    known_for_department: *string
    popularity: *number
    profile_path: *image
    adult: *boolean
  - &seasonFields
    id: *integer
    name: *string
    overview: *string
    season_number: *integer
    air_date: *optional
    poster_path: *image
    vote_average: {type: number, description: "The rating, from 0 to 10"}
  - &pagedFields
    page: *integer
    total_pages: *integer
    total_results: *integer

paths:
  /search/movie:
    get:
      operationId: searchMovies
      summary: Search for movies (films) by title
      x-reply: MoviePage
      parameters: [*query, *page, *adult, *primaryYear, *year, *region, *translation]
  /search/tv:
    get:
      operationId: searchTV
      summary: Search for TV shows (series) by name
      x-reply: TVPage
      parameters: [*query, *page, *adult, *firstAirYear, *translation]
  /search/person:
    get:
      operationId: searchPeople
      summary: Search for people (actors, directors, crew) by name
      x-reply: PersonPage
      parameters: [*query, *page, *adult, *translation]
  /search/company:
    get:
      operationId: searchCompanies
      summary: Search for production companies by name
      x-reply: CompanyPage
      parameters: [*query, *page]
  /search/collection:
    get:
      operationId: searchCollections
      summary: Search for collections (movie series) by name
      x-reply: CollectionPage
      parameters: [*query, *page, *translation]
  /search/keyword:
    get:
      operationId: searchKeywords
      summary: Search for keywords by name, for their ids
      x-reply: KeywordPage
      parameters: [*query, *page]
  /discover/movie:
    get:
      operationId: discoverMovies
      summary: Filter and sort all movies by genre, date, rating, language, people or company
      x-reply: MoviePage
      parameters:
        - *page
        - {name: sort_by, in: query, schema: {type: string, default: popularity.desc, enum: [popularity.desc, popularity.asc, vote_average.desc, vote_average.asc, vote_count.desc, vote_count.asc, primary_release_date.desc, primary_release_date.asc, revenue.desc, revenue.asc, title.desc, title.asc]}}
        - *primaryYear
        - {name: primary_release_date.gte, in: query, schema: *date}
        - {name: primary_release_date.lte, in: query, schema: *date}
        - {name: with_cast, in: query, schema: *string, description: "Person ids: 1,2 for all of them, 1|2 for any"}
        - {name: with_crew, in: query, schema: *string, description: "Person ids, in any job"}
        - {name: with_people, in: query, schema: *string, description: "Person ids, in cast or crew"}
        - *genres
        - *noGenres
        - *keywords
        - *noKeywords
        - *companies
        - *noCompanies
        - *minRating
        - *maxRating
        - *minVotes
        - *maxVotes
        - *minRuntime
        - *maxRuntime
        - *language
        - *country
        - *year
        - *region
        - {name: release_date.gte, in: query, schema: *date, description: "Any release counts, not only the first"}
        - {name: release_date.lte, in: query, schema: *date}
        - {name: with_release_type, in: query, schema: *string, description: "3 is theatrical, 4 digital"}
        - {name: certification, in: query, schema: *string, description: Such as PG-13; needs certification_country}
        - {name: certification_country, in: query, schema: *string}
        - *adult
        - *translation
  /discover/tv:
    get:
      operationId: discoverTV
      summary: Filter and sort all TV shows by genre, date, rating, language or network
      x-reply: TVPage
      parameters:
        - *page
        - {name: sort_by, in: query, schema: {type: string, default: popularity.desc, enum: [popularity.desc, popularity.asc, vote_average.desc, vote_average.asc, vote_count.desc, vote_count.asc, first_air_date.desc, first_air_date.asc, name.desc, name.asc]}}
        - *firstAirYear
        - {name: first_air_date.gte, in: query, schema: *date}
        - {name: first_air_date.lte, in: query, schema: *date}
        - {name: air_date.gte, in: query, schema: *date, description: Any episode counts}
        - {name: air_date.lte, in: query, schema: *date}
        - {name: with_networks, in: query, schema: *string, description: Network ids}
        - {name: with_status, in: query, schema: *string, description: "0 returning, 1 planned, 2 in production, 3 ended, 4 canceled, 5 pilot"}
        - {name: with_type, in: query, schema: *string, description: "0 documentary, 1 news, 2 miniseries, 3 reality, 4 scripted, 5 talk show, 6 video"}
        - *genres
        - *noGenres
        - *keywords
        - *noKeywords
        - *companies
        - *noCompanies
        - *minRating
        - *maxRating
        - *minVotes
        - *maxVotes
        - *minRuntime
        - *maxRuntime
        - *language
        - *country
        - *translation
  /trending/{media_type}/{time_window}:
    get:
      operationId: getTrending
      summary: List the movies, TV shows or people trending today or this week
      x-reply: TrendingPage
      parameters: [*mediaType, *timeWindow, *page, *translation]
  /genre/movie/list:
    get:
      operationId: listMovieGenres
      summary: List the movie genres and their ids
      x-reply: GenreList
      parameters: [*translation]
  /genre/tv/list:
    get:
      operationId: listTVGenres
      summary: List the TV genres and their ids
      x-reply: GenreList
      parameters: [*translation]
  /movie/popular:
    get:
      operationId: listPopularMovies
      summary: List movies, most popular first
      x-reply: MoviePage
      parameters: [*page, *region]
  /movie/top_rated:
    get:
      operationId: listTopRatedMovies
      summary: List movies, highest rated first
      x-reply: MoviePage
      parameters: [*page, *region]
  /movie/now_playing:
    get:
      operationId: listNowPlayingMovies
      summary: List the movies now playing in theaters
      x-reply: DatedMoviePage
      parameters: [*page, *region]
  /movie/upcoming:
    get:
      operationId: listUpcomingMovies
      summary: List the upcoming movies
      x-reply: DatedMoviePage
      parameters: [*page, *region]
  /movie/latest:
    get:
      operationId: getLatestMovie
      summary: Get the latest movie added to the database
      x-reply: MovieDetails
  /movie/{movie_id}:
    get:
      operationId: getMovie
      summary: Get a movie's details (genres, runtime, budget, revenue, companies, collection)
      x-reply: MovieDetails
      parameters: [*movie, *append, *translation]
  /movie/{movie_id}/credits:
    get:
      operationId: getMovieCredits
      summary: Get a movie's cast (actors, stars; the lead first) and crew (director, writers)
      x-reply: Credits
      parameters: [*movie]
  /movie/{movie_id}/images:
    get:
      operationId: getMovieImages
      summary: Get a movie's posters, backdrops and logos
      x-reply: Images
      parameters: [*movie, *imageLanguage]
  /movie/{movie_id}/keywords:
    get:
      operationId: getMovieKeywords
      summary: Get a movie's keywords
      x-reply: MovieKeywords
      parameters: [*movie]
  /movie/{movie_id}/recommendations:
    get:
      operationId: getMovieRecommendations
      summary: List the movies recommended to those who liked a movie
      x-reply: MoviePage
      parameters: [*movie, *page]
  /movie/{movie_id}/release_dates:
    get:
      operationId: getMovieReleaseDates
      summary: Get a movie's release dates and certifications by country
      x-reply: ReleaseDates
      parameters: [*movie]
  /movie/{movie_id}/reviews:
    get:
      operationId: getMovieReviews
      summary: List a movie's reviews
      x-reply: ReviewPage
      parameters: [*movie, *page]
  /movie/{movie_id}/similar:
    get:
      operationId: getSimilarMovies
      summary: List the movies similar to a movie
      x-reply: MoviePage
      parameters: [*movie, *page]
  /tv/popular:
    get:
      operationId: listPopularTV
      summary: List TV shows, most popular first
      x-reply: TVPage
      parameters: [*page]
  /tv/top_rated:
    get:
      operationId: listTopRatedTV
      summary: List TV shows, highest rated first
      x-reply: TVPage
      parameters: [*page]
  /tv/on_the_air:
    get:
      operationId: listTVOnTheAir
      summary: List the TV shows on the air in the next seven days
      x-reply: TVPage
      parameters: [*page]
  /tv/airing_today:
    get:
      operationId: listTVAiringToday
      summary: List the TV shows airing today
      x-reply: TVPage
      parameters: [*page]
  /tv/latest:
    get:
      operationId: getLatestTV
      summary: Get the latest TV show added to the database
      x-reply: TVDetails
  /tv/{tv_id}:
    get:
      operationId: getTV
      summary: Get a TV show's details (genres, creators, networks, companies, seasons, episode count)
      x-reply: TVDetails
      parameters: [*tv, *append, *translation]
  /tv/{tv_id}/credits:
    get:
      operationId: getTVCredits
      summary: Get a TV show's regular cast (actors, stars; the lead first) and crew, of its latest season
      x-reply: Credits
      parameters: [*tv]
  /tv/{tv_id}/aggregate_credits:
    get:
      operationId: getTVAggregateCredits
      summary: Get everyone who worked on a TV show in all its seasons, guests too, with episode counts
      x-reply: AggregateCredits
      parameters: [*tv]
  /tv/{tv_id}/images:
    get:
      operationId: getTVImages
      summary: Get a TV show's posters, backdrops and logos
      x-reply: Images
      parameters: [*tv, *imageLanguage]
  /tv/{tv_id}/keywords:
    get:
      operationId: getTVKeywords
      summary: Get a TV show's keywords
      x-reply: TVKeywords
      parameters: [*tv]
  /tv/{tv_id}/recommendations:
    get:
      operationId: getTVRecommendations
      summary: List the TV shows recommended to those who liked a show
      x-reply: TVPage
      parameters: [*tv, *page]
  /tv/{tv_id}/reviews:
    get:
      operationId: getTVReviews
      summary: List a TV show's reviews
      x-reply: ReviewPage
      parameters: [*tv, *page]
  /tv/{tv_id}/similar:
    get:
      operationId: getSimilarTV
      summary: List the TV shows similar to a show
      x-reply: TVPage
      parameters: [*tv, *page]
  /tv/{tv_id}/season/{season_number}:
    get:
      operationId: getSeason
      summary: Get a season's details and all its episodes
      x-reply: SeasonDetails
      parameters: [*tv, *season, *append, *translation]
  /tv/{tv_id}/season/{season_number}/credits:
    get:
      operationId: getSeasonCredits
      summary: Get a season's cast and crew (directors, writers)
      x-reply: Credits
      parameters: [*tv, *season]
  /tv/{tv_id}/season/{season_number}/images:
    get:
      operationId: getSeasonImages
      summary: Get a season's posters
      x-reply: SeasonImages
      parameters: [*tv, *season, *imageLanguage]
  /tv/{tv_id}/season/{season_number}/episode/{episode_number}:
    get:
      operationId: getEpisode
      summary: Get an episode's details (name, overview, air date, crew, guest stars)
      x-reply: EpisodeDetails
      parameters: [*tv, *season, *episode, *append, *translation]
  /tv/{tv_id}/season/{season_number}/episode/{episode_number}/credits:
    get:
      operationId: getEpisodeCredits
      summary: Get an episode's cast, crew and guest stars
      x-reply: EpisodeCredits
      parameters: [*tv, *season, *episode]
  /tv/{tv_id}/season/{season_number}/episode/{episode_number}/images:
    get:
      operationId: getEpisodeImages
      summary: Get an episode's still images
      x-reply: EpisodeImages
      parameters: [*tv, *season, *episode, *imageLanguage]
  /person/popular:
    get:
      operationId: listPopularPeople
      summary: List people, most popular first
      x-reply: PersonPage
      parameters: [*page]
  /person/{person_id}:
    get:
      operationId: getPerson
      summary: Get a person's details (birthday, place of birth, biography)
      x-reply: PersonDetails
      parameters: [*person, *append, *translation]
  /person/{person_id}/images:
    get:
      operationId: getPersonImages
      summary: Get a person's profile photos
      x-reply: PersonImages
      parameters: [*person]
  /person/{person_id}/movie_credits:
    get:
      operationId: getPersonMovieCredits
      summary: Get the movies that a person acted in (cast) or directed, wrote or worked on (crew)
      x-reply: PersonMovieCredits
      parameters: [*person]
  /person/{person_id}/tv_credits:
    get:
      operationId: getPersonTVCredits
      summary: Get the TV shows that a person acted in (cast) or directed, wrote or worked on (crew)
      x-reply: PersonTVCredits
      parameters: [*person]
  /collection/{collection_id}:
    get:
      operationId: getCollection
      summary: Get a collection's details and its movies
      x-reply: CollectionDetails
      parameters: [*collection, *translation]
  /collection/{collection_id}/images:
    get:
      operationId: getCollectionImages
      summary: Get a collection's posters and backdrops
      x-reply: CollectionImages
      parameters: [*collection, *imageLanguage]
  /company/{company_id}:
    get:
      operationId: getCompany
      summary: Get a company's details (description, headquarters, homepage)
      x-reply: CompanyDetails
      parameters: [*company]
  /company/{company_id}/images:
    get:
      operationId: getCompanyImages
      summary: Get a company's logos
      x-reply: Logos
      parameters: [*company]
  /network/{network_id}:
    get:
      operationId: getNetwork
      summary: Get a TV network's details (headquarters, homepage)
      x-reply: NetworkDetails
      parameters: [*network]
  /network/{network_id}/images:
    get:
      operationId: getNetworkImages
      summary: Get a TV network's logos
      x-reply: Logos
      parameters: [*network]
  /credit/{credit_id}:
    get:
      operationId: getCredit
      summary: Get one credit, with its person and title
      x-reply: CreditDetails
      parameters: [*credit]
  /review/{review_id}:
    get:
      operationId: getReview
      summary: Get one review
      x-reply: ReviewDetails
      parameters: [*review]

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, description: The API Read Access Token}
    api_key: {type: apiKey, in: query, name: api_key, description: The short API key}
  responses:
    Error:
      description: Failure. status_code is TMDB's own number.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
  schemas:
    Error:
      type: object
      properties:
        success: *boolean
        status_code: *integer
        status_message: *string
    Genre:
      type: object
      properties:
        id: *integer
        name: *string
    Keyword:
      type: object
      properties:
        id: *integer
        name: *string
    Country:
      type: object
      properties:
        iso_3166_1: *string
        name: *string
    Language:
      type: object
      properties:
        iso_639_1: *string
        name: *string
        english_name: *string
    Company:
      type: object
      properties: &Company
        id: *integer
        name: *string
        origin_country: *string
        logo_path: *image
    Network:
      type: object
      properties:
        <<: *Company
    NetworkDetails:
      type: object
      properties:
        <<: *Company
        headquarters: *string
        homepage: *string
    CompanyDetails:
      type: object
      properties:
        <<: *Company
        description: *string
        headquarters: *string
        homepage: *string
        parent_company: {type: object, nullable: true, properties: *Company}
    Collection:
      type: object
      properties: &Collection
        id: *integer
        name: *string
        overview: *string
        poster_path: *image
        backdrop_path: *image
    CollectionDetails:
      type: object
      properties:
        <<: *Collection
        parts: {type: array, items: {$ref: "#/components/schemas/Movie"}}
    Movie:
      type: object
      properties: &Movie
        <<: *titleFields
        title: *string
        original_title: *string
        release_date: *string
        video: *boolean
        genre_ids: *integers
    TVShow:
      type: object
      properties: &TVShow
        <<: *titleFields
        name: *string
        original_name: *string
        first_air_date: *string
        origin_country: *strings
        genre_ids: *integers
    Media:
      type: object
      description: A movie (with a title) or a TV show (with a name)
      properties: &Media
        <<: [*Movie, *TVShow]
        media_type: *string
    MovieDetails:
      type: object
      properties:
        <<: [*titleFields, *detailsFields]
        title: *string
        original_title: *string
        release_date: *string
        video: *boolean
        origin_country: *strings
        runtime: {type: integer, nullable: true, description: Minutes}
        budget: {type: integer, description: "US dollars; 0 when unknown"}
        revenue: {type: integer, description: "US dollars; 0 when unknown"}
        imdb_id: *optional
        belongs_to_collection: {type: object, nullable: true, properties: *Collection}
    Episode:
      type: object
      properties: &Episode
        id: *integer
        name: *string
        overview: *string
        air_date: *optional
        season_number: *integer
        episode_number: *integer
        show_id: *integer
        runtime: {type: integer, nullable: true, description: Minutes}
        production_code: *string
        still_path: *image
        vote_average: {type: number, description: "The rating, from 0 to 10"}
        vote_count: *integer
    EpisodeDetails:
      type: object
      properties:
        <<: *Episode
        crew: {type: array, items: {$ref: "#/components/schemas/CrewMember"}}
        guest_stars: {type: array, items: {$ref: "#/components/schemas/CastMember"}}
    Season:
      type: object
      properties:
        <<: *seasonFields
        episode_count: *integer
    SeasonDetails:
      type: object
      properties:
        <<: *seasonFields
        _id: *string
        episodes: {type: array, items: {$ref: "#/components/schemas/EpisodeDetails"}}
    TVDetails:
      type: object
      properties:
        <<: [*titleFields, *detailsFields]
        name: *string
        original_name: *string
        first_air_date: *string
        origin_country: *strings
        created_by: {type: array, items: {$ref: "#/components/schemas/Creator"}}
        networks: {type: array, items: {$ref: "#/components/schemas/Network"}}
        number_of_seasons: *integer
        number_of_episodes: *integer
        seasons: {type: array, items: {$ref: "#/components/schemas/Season"}}
        episode_run_time: *integers
        in_production: *boolean
        languages: *strings
        type: *string
        last_air_date: *optional
        last_episode_to_air: {type: object, nullable: true, properties: *Episode}
        next_episode_to_air: {type: object, nullable: true, properties: *Episode}
    Creator:
      type: object
      properties:
        id: {type: integer, description: "The person's id"}
        name: *string
        credit_id: *string
        gender: {type: integer, description: "0 unknown, 1 female, 2 male, 3 non-binary"}
        profile_path: *image
    Person:
      type: object
      properties:
        <<: *personFields
        original_name: *string
        known_for: {type: array, items: {$ref: "#/components/schemas/Media"}}
    PersonDetails:
      type: object
      properties:
        <<: *personFields
        birthday: *optional
        deathday: *optional
        place_of_birth: *optional
        biography: *string
        also_known_as: *strings
        homepage: *optional
        imdb_id: *optional
    CastMember:
      type: object
      properties:
        <<: *personFields
        original_name: *string
        character: *string
        order: {type: integer, description: "Billing order; 0 is the lead"}
        cast_id: *integer
        credit_id: *string
    CrewMember:
      type: object
      properties:
        <<: *personFields
        original_name: *string
        job: {type: string, description: "Such as Director, Screenplay or Producer"}
        department: *string
        credit_id: *string
    Credits:
      type: object
      properties: &Credits
        id: *integer
        cast: {type: array, items: {$ref: "#/components/schemas/CastMember"}}
        crew: {type: array, items: {$ref: "#/components/schemas/CrewMember"}}
    AggregateCredits:
      type: object
      properties:
        id: *integer
        cast:
          type: array
          items:
            type: object
            properties:
              <<: *personFields
              original_name: *string
              roles: {type: array, items: {type: object, properties: {character: *string, credit_id: *string, episode_count: *integer}}}
              total_episode_count: *integer
              order: *integer
        crew:
          type: array
          items:
            type: object
            properties:
              <<: *personFields
              original_name: *string
              jobs: {type: array, items: {type: object, properties: {job: *string, credit_id: *string, episode_count: *integer}}}
              total_episode_count: *integer
              department: *string
    EpisodeCredits:
      type: object
      properties:
        <<: *Credits
        guest_stars: {type: array, items: {$ref: "#/components/schemas/CastMember"}}
    MovieRole:
      type: object
      properties:
        <<: *Movie
        character: *string
        order: {type: integer, description: "Billing order; 0 is the lead"}
        credit_id: *string
    MovieJob:
      type: object
      properties:
        <<: *Movie
        job: {type: string, description: "Such as Director, Screenplay or Producer"}
        department: *string
        credit_id: *string
    TVRole:
      type: object
      properties:
        <<: *TVShow
        character: *string
        episode_count: *integer
        credit_id: *string
    TVJob:
      type: object
      properties:
        <<: *TVShow
        job: {type: string, description: "Such as Director, Screenplay or Producer"}
        department: *string
        episode_count: *integer
        credit_id: *string
    PersonMovieCredits:
      type: object
      properties:
        id: *integer
        cast: {type: array, items: {$ref: "#/components/schemas/MovieRole"}}
        crew: {type: array, items: {$ref: "#/components/schemas/MovieJob"}}
    PersonTVCredits:
      type: object
      properties:
        id: *integer
        cast: {type: array, items: {$ref: "#/components/schemas/TVRole"}}
        crew: {type: array, items: {$ref: "#/components/schemas/TVJob"}}
    CreditedMedia:
      type: object
      properties:
        <<: *Media
        character: *string
        seasons: {type: array, items: {$ref: "#/components/schemas/Season"}}
        episodes: {type: array, items: {$ref: "#/components/schemas/Episode"}}
    CreditDetails:
      type: object
      properties:
        id: *string
        credit_type: *string
        department: *string
        job: *string
        media_type: *string
        media: {$ref: "#/components/schemas/CreditedMedia"}
        person: {$ref: "#/components/schemas/Person"}
    Image:
      type: object
      properties: &Image
        file_path: *image
        width: *integer
        height: *integer
        aspect_ratio: *number
        iso_639_1: *optional
        vote_average: *number
        vote_count: *integer
    Logo:
      type: object
      properties:
        <<: *Image
        id: *string
        file_type: *string
    Images:
      type: object
      properties:
        id: *integer
        posters: {type: array, items: {$ref: "#/components/schemas/Image"}}
        backdrops: {type: array, items: {$ref: "#/components/schemas/Image"}}
        logos: {type: array, items: {$ref: "#/components/schemas/Image"}}
    CollectionImages:
      type: object
      properties:
        id: *integer
        posters: {type: array, items: {$ref: "#/components/schemas/Image"}}
        backdrops: {type: array, items: {$ref: "#/components/schemas/Image"}}
    SeasonImages:
      type: object
      properties:
        id: *integer
        posters: {type: array, items: {$ref: "#/components/schemas/Image"}}
    EpisodeImages:
      type: object
      properties:
        id: *integer
        stills: {type: array, items: {$ref: "#/components/schemas/Image"}}
    PersonImages:
      type: object
      properties:
        id: *integer
        profiles: {type: array, items: {$ref: "#/components/schemas/Image"}}
    Logos:
      type: object
      properties:
        id: *integer
        logos: {type: array, items: {$ref: "#/components/schemas/Logo"}}
    GenreList:
      type: object
      properties:
        genres: {type: array, items: {$ref: "#/components/schemas/Genre"}}
    MovieKeywords:
      type: object
      properties:
        id: *integer
        keywords: {type: array, items: {$ref: "#/components/schemas/Keyword"}}
    TVKeywords:
      type: object
      properties:
        id: *integer
        results: {type: array, items: {$ref: "#/components/schemas/Keyword"}}
    Release:
      type: object
      properties:
        release_date: *string
        type: {type: integer, description: "1 premiere, 2 limited, 3 theatrical, 4 digital, 5 physical, 6 TV"}
        certification: *string
        iso_639_1: *string
        note: *string
        descriptors: *strings
    CountryReleases:
      type: object
      properties:
        iso_3166_1: *string
        release_dates: {type: array, items: {$ref: "#/components/schemas/Release"}}
    ReleaseDates:
      type: object
      properties:
        id: *integer
        results: {type: array, items: {$ref: "#/components/schemas/CountryReleases"}}
    Author:
      type: object
      properties:
        name: *string
        username: *string
        avatar_path: *optional
        rating: {type: number, nullable: true}
    Review:
      type: object
      properties: &Review
        id: *string
        author: *string
        author_details: {$ref: "#/components/schemas/Author"}
        content: *string
        url: *string
        created_at: *string
        updated_at: *string
    ReviewDetails:
      type: object
      properties:
        <<: *Review
        iso_639_1: *string
        media_id: *integer
        media_title: *string
        media_type: *string
    DateRange:
      type: object
      properties:
        minimum: *string
        maximum: *string
    TrendingItem:
      type: object
      properties:
        <<: *Media
        gender: {type: integer, description: "0 unknown, 1 female, 2 male, 3 non-binary"}
        known_for_department: *string
        profile_path: *image
        known_for: {type: array, items: {$ref: "#/components/schemas/Media"}}
    MoviePage:
      type: object
      properties:
        <<: *pagedFields
        results: {type: array, items: {$ref: "#/components/schemas/Movie"}}
    DatedMoviePage:
      type: object
      properties:
        <<: *pagedFields
        results: {type: array, items: {$ref: "#/components/schemas/Movie"}}
        dates: {$ref: "#/components/schemas/DateRange"}
    TVPage:
      type: object
      properties:
        <<: *pagedFields
        results: {type: array, items: {$ref: "#/components/schemas/TVShow"}}
    PersonPage:
      type: object
      properties:
        <<: *pagedFields
        results: {type: array, items: {$ref: "#/components/schemas/Person"}}
    CompanyPage:
      type: object
      properties:
        <<: *pagedFields
        results: {type: array, items: {$ref: "#/components/schemas/Company"}}
    KeywordPage:
      type: object
      properties:
        <<: *pagedFields
        results: {type: array, items: {$ref: "#/components/schemas/Keyword"}}
    CollectionPage:
      type: object
      properties:
        <<: *pagedFields
        results: {type: array, items: {$ref: "#/components/schemas/Collection"}}
    ReviewPage:
      type: object
      properties:
        <<: *pagedFields
        id: *integer
        results: {type: array, items: {$ref: "#/components/schemas/Review"}}
    TrendingPage:
      type: object
      properties:
        <<: *pagedFields
        results: {type: array, items: {$ref: "#/components/schemas/TrendingItem"}}
