# The world that every Gitea starts from. All of it is invented. The agent acts as robin.
users:
  - {login: robin, name: Robin Okafor, location: Bristol, follows: [ines, kenji]}
  - {login: ines, name: Inés Carvalho, location: Porto, website: 'https://ines.example.com', follows: [robin, priya]}
  - {login: tomasz, name: Tomasz Wrona, location: Gdańsk, follows: [robin, kenji]}
  - {login: priya, name: Priya Raman, location: Chennai, website: 'https://priya.example.com', follows: [robin, ines, kenji]}
  - {login: kmori, name: Kaito Mori, location: Sapporo}
  - {login: kenji, name: Kenji Hayashi, location: Osaka, follows: [priya]}
  - {login: amara, name: Amara Diallo, location: Dakar, follows: [robin]}
  - {login: lars, name: Lars Nyberg, location: Malmö}
  - {login: slee, name: Sam Lee, location: Toronto, follows: [kenji]}
  - {login: sortiz, name: Sam Ortiz, location: Austin}
  - {login: wz88, name: Wen Zhao, location: Chengdu, follows: [lars, kenji]}

orgs:
  - login: a11yproject
    name: Accessibility Project
    description: Guides and tools for an accessible web
    owners: [ines]
    teams:
      - {name: maintainers, permission: write, members: [robin, priya, tomasz, amara], repos: [a11yproject.com, contrast-checker]}
      - {name: readers, permission: read, members: [slee], repos: [a11yproject.com]}
  - login: harborlight
    name: Harborlight Ferries
    description: Timetables and tickets
    owners: [robin, kenji]
    teams:
      - {name: backend, permission: write, members: [tomasz, kmori, wz88], repos: [ferry-api, legacy-billing]}
      - {name: mobile, permission: write, members: [amara, sortiz], repos: [ferry-app]}
      - {name: support, permission: read, members: [slee, amara], repos: [ferry-api, ferry-app]}
  - login: tidewater
    name: Tidewater Labs
    description: Coastal sensors
    owners: [lars]
    teams:
      - {name: firmware, permission: write, members: [wz88], repos: [tidegauge, roadmap]}

# Every repository that has issues has these labels.
labels:
  - {name: bug, color: '#d73a4a'}
  - {name: enhancement, color: '#a2eeef'}
  - {name: documentation, color: '#0075ca'}
  - {name: question, color: '#d876e3'}
  - {name: help wanted, color: '#008672'}
  - {name: urgent, color: '#b60205'}
  - {name: wontfix, color: '#ffffff'}

repos:
  - name: a11yproject/a11yproject.com
    admin: ines
    description: The project's web site
    topics: [accessibility, website]
    stars: [ines, priya, tomasz, amara, slee, wz88, lars]
    watchers: [robin, ines]
    commits: 124
    authors: [ines, ines, ines, priya, priya, tomasz, robin, amara]
    files:
      README.md: "# The web site\n\nGuides for an accessible web. Run `make serve` to preview it.\n"
      LICENSE: "Apache License 2.0\n"
      index.html: "<!doctype html>\n<html lang=\"en\">\n<title>Accessibility for all</title>\n<h1>Welcome</h1>\n</html>\n"
      docs/contributing.md: "# Contributing\n\nOpen an issue first. We recieve a lot of them, so please be patient.\n"
    branches:
      - {name: skip-link, by: priya, message: Add a skip link, files: {skip.html: "<a href=\"#main\">Skip to content</a>\n"}}
      - {name: dark-theme, by: tomasz, message: Add a dark theme, files: {dark.css: "body { background: #111; color: #eee }\n"}}
      - {name: focus-ring, by: robin, message: Show a focus ring, files: {focus.css: ":focus { outline: 3px solid }\n"}}
    milestones:
      - {title: Spring audit, due: 2024-04-30, closed: true}
      - {title: Redesign, due: 2031-06-30}
    filler:
      count: 62
      by: [ines, ines, priya, tomasz, amara]
      parts: [search page, newsletter form, checklist, glossary, site map, print view, cookie notice, author page]
    issues:
      - {title: Captions are missing from the intro video, by: robin, labels: [bug], closed: true}
      - title: Screen reader skips the footer links
        by: amara
        body: NVDA jumps from the last article straight to the end of the page.
        labels: [bug, help wanted]
        milestone: Redesign
        comments:
          - {by: priya, body: I see it with VoiceOver too.}
          - {by: ines, body: The footer has aria-hidden by mistake.}
      - {title: Broken link to the WCAG quick reference, by: slee, body: It gives a 404.}
      - {title: Translate the home page into Portuguese, by: ines, labels: [enhancement, help wanted], assignees: [robin], due: 2031-03-14, milestone: Redesign}
      - title: Add a skip link
        by: priya
        head: skip-link
        reviewers: [robin]
        comments: [{by: tomasz, body: Does it show on focus?}, {by: priya, body: It does now.}]
      - title: Dark theme
        by: tomasz
        head: dark-theme
        comments: [{by: ines, review: REQUEST_CHANGES, body: The links are too dim.}, {by: amara, body: I would love this.}]

  - name: a11yproject/contrast-checker
    admin: ines
    description: Checks colour pairs against WCAG
    topics: [accessibility, cli]
    stars: [robin, ines, amara]
    commits: 18
    authors: [priya, priya, amara]
    files: {README.md: "# contrast-checker\n\nGive it two colours.\n", LICENSE: "MIT License\n"}
    releases: [{tag: v0.9.0, name: First preview, notes: Hex colours only.}]
    issues:
      - {title: Accept HSL colours, by: slee}
      - {title: Wrong ratio for transparent colours, by: amara, labels: [bug], assignees: [priya]}

  - name: harborlight/ferry-api
    admin: kenji
    description: Timetable and booking service
    private: true
    topics: [go, api]
    stars: [kenji, tomasz]
    watchers: [robin]
    collaborators: {priya: read, lars: write}
    commits: 77
    authors: [kenji, tomasz, tomasz, tomasz, kmori, kmori, wz88, robin]
    files:
      README.md: "# ferry-api\n\nTimetables and bookings.\n"
      VERSION: "2.3.1\n"
      config/app.yaml: "port: 8080\ntimeout_seconds: 30\nlog_level: info\n"
    branches:
      - {name: rate-limit, by: kmori, message: Limit requests by key, files: {limit.go: "package main\n"}}
      - {name: refunds, by: tomasz, message: Refund cancelled sailings, files: {refund.go: "package main\n"}}
      - {name: winter-timetable, by: robin, message: Load the winter timetable, files: {winter.csv: "from,to,leaves\n"}}
      - {name: old-experiment, by: wz88, message: Try GraphQL, files: {schema.graphql: "type Query\n"}}
    milestones:
      - {title: v2.4, due: 2031-02-28}
      - {title: v3.0, due: 2031-09-30}
    releases:
      - {tag: v2.3.0, name: Autumn, notes: Group bookings.}
      - {tag: v2.3.1, name: Autumn patch, notes: Rounds fares correctly.}
      - {tag: v2.4.0-rc1, name: Winter candidate, notes: For testing only., prerelease: true}
    filler:
      count: 24
      by: [kenji, tomasz, kmori, wz88]
      parts: [fare table, seat map, booking export, health check]
    issues:
      - {title: Timeout when booking a large group, by: robin, labels: [bug], closed: true}
      - title: Double charge when a payment is retried
        by: tomasz
        body: Seen three times this month.
        labels: [bug, urgent]
        assignees: [kmori]
        milestone: v2.4
        due: 2031-01-20
        comments: [{by: kmori, body: We need an idempotency key.}]
      - {title: Sailings vanish at the change to summer time, by: wz88, labels: [bug, urgent], milestone: v2.4}
      - {title: Drop the XML endpoints, by: kenji, labels: [enhancement], assignees: [robin], milestone: v3.0}
      - {title: Support fax confirmations, by: kenji, labels: [wontfix]}
      - {title: Support cheques, by: tomasz, labels: [wontfix, question]}
      - title: Rate limiting
        by: kmori
        head: rate-limit
        milestone: v2.4
        comments: [{by: kenji, review: APPROVED, body: Good to go.}]
      - {title: Refunds for cancelled sailings, by: tomasz, head: refunds, reviewers: [robin, kenji]}

  - name: harborlight/ferry-app
    admin: kenji
    description: The passengers' phone app
    topics: [mobile]
    stars: [amara, sortiz, slee, kenji]
    commits: 31
    authors: [amara, amara, sortiz]
    files: {README.md: "# ferry-app\n\nTickets on your phone.\n"}
    branches:
      - {name: develop, by: amara, message: Start the next version, files: {NEXT.md: "Wallet passes\n"}}
      - {name: offline-tickets, by: sortiz, message: Keep tickets offline, files: {offline.md: "Tickets are kept for a week.\n"}}
    issues:
      - {title: App crashes when the camera is denied, by: sortiz, labels: [bug], assignees: [amara]}
      - {title: Ticket barcode is too small on tablets, by: slee, comments: [{by: amara, body: Which tablet?}, {by: slee, body: All of ours.}]}
      - {title: Timeout on the payment screen, by: robin, labels: [bug], assignees: [robin, sortiz]}

  - name: harborlight/service-template
    description: The start of a new service
    template: true
    commits: 3
    authors: [kenji]
    files: {README.md: "# A new service\n", Makefile: "test:\n\tgo test ./...\n"}

  - name: harborlight/legacy-billing
    admin: kenji
    description: Replaced by ferry-api
    archived: true
    commits: 9
    authors: [kenji, wz88]
    files: {README.md: "# legacy-billing\n"}
    issues: [{title: Invoices show the old address, by: wz88}]

  - name: robin/dotfiles
    description: My shell and editor settings
    stars: [tomasz]
    collaborators: {tomasz: read}
    commits: 14
    authors: [robin]
    files: {README.md: "# dotfiles\n", .vimrc: "set number\nset tabstop=8\n"}

  - name: robin/blog
    description: Notes on ferries and forms
    topics: [website]
    stars: [ines, priya, amara]
    collaborators: {ines: write, slee: read}
    commits: 22
    authors: [robin, robin, robin, ines]
    files:
      README.md: "# blog\n"
      index.html: "<!doctype html>\n<html lang=\"en\">\n<title>Robin's notes</title>\n<p>Hello, and olá.</p>\n</html>\n"
      drafts/tides.md: "Tides, to be written.\n"
    issues:
      - {title: The feed has no dates, by: priya}
      - {title: Add captions to the photos, by: robin, labels: [enhancement]}

  - name: robin/recipes
    description: What we cook
    private: true
    commits: 5
    authors: [robin]
    files: {README.md: "# recipes\n", shopping.txt: "rice\nlimes\n"}

  - name: tidewater/tidegauge
    admin: lars
    description: Firmware for a cheap tide gauge
    topics: [firmware, sensors]
    stars: [lars, wz88, kenji, kmori, sortiz, tomasz]
    commits: 58
    authors: [lars, wz88, wz88]
    files: {README.md: "# tidegauge\n", LICENSE: "GNU General Public License 3.0\n"}
    releases: [{tag: v1.0.0, name: Slack water, notes: The first stable firmware.}, {tag: v1.1.0, name: Spring tide, notes: Sleeps between readings.}]
    issues:
      - {title: Readings drift in cold water, by: wz88, labels: [bug], assignees: [lars]}
      - {title: Is there a solar version?, by: kmori, comments: [{by: lars, body: Not before next year.}]}

  - name: tidewater/roadmap
    description: Plans
    private: true
    commits: 2
    authors: [lars]
    files: {README.md: "# roadmap\n"}

  - name: kenji/plotkit
    description: Charts in the terminal
    topics: [cli, charts]
    stars: [robin, ines, tomasz, priya, kmori, amara, lars, slee, wz88]
    collaborators: {robin: write}
    commits: 40
    authors: [kenji, kenji, kenji, wz88, robin]
    files: {README.md: "# plotkit\n", LICENSE: "MIT License\n"}
    issues:
      - {title: Log scale for the y axis, by: wz88}
      - {title: Legend overlaps the bars, by: kenji, labels: [bug], assignees: [robin]}

  - {name: wz88/plotkit, forks: kenji/plotkit}

  - name: priya/shellfish
    description: A friendly prompt for any shell
    topics: [cli]
    stars: [ines, tomasz, kenji, sortiz, slee]
    commits: 12
    authors: [priya]
    files: {README.md: "# shellfish\n", LICENSE: "MIT License\n"}

  - name: priya/mdtidy
    description: Tidies Markdown tables
    stars: [amara]
    commits: 6
    authors: [priya, amara]
    files: {README.md: "# mdtidy\n"}
