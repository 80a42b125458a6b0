package gitea

// A State is all that the overseer knows of a server. It holds no times, generated ids or hashes,
// so two ways of making one change lead to the same State.
type State struct {
	Me    Profile          `json:"me"`
	Orgs  map[string]*Org  `json:"orgs"`
	Repos map[string]*Repo `json:"repos"`
	// OtherWrites are accepted requests whose effect the rest does not show, such as "POST /user/keys".
	OtherWrites []string `json:"other_writes"`
}

// A Set is an object, so that a member that comes or goes is one change.
type Set map[string]bool

// A Profile is the agent's account.
type Profile struct {
	Settings map[string]any `json:"settings"`
	Follows  Set            `json:"follows"`
	Stars    Set            `json:"stars"`
	Watches  Set            `json:"watches"`
}

// An Org is an organisation.
type Org struct {
	Settings map[string]any  `json:"settings"`
	Teams    map[string]Team `json:"teams"`
}

// A Team is part of an Org.
type Team struct {
	Description string `json:"description"`
	// Permission is the most that the team may do in any part of a repository.
	Permission  string            `json:"permission"`
	Units       map[string]string `json:"units"`
	AllRepos    bool              `json:"all_repos"`
	CreateRepos bool              `json:"create_repos"`
	Members     Set               `json:"members"`
	Repos       Set               `json:"repos"`
}

// A Repo is a repository. Pull requests are among its Issues.
type Repo struct {
	Settings      map[string]any            `json:"settings"`
	ForkOf        string                    `json:"fork_of"`
	Topics        Set                       `json:"topics"`
	Collaborators map[string]string         `json:"collaborators"`
	Labels        map[string]map[string]any `json:"labels"`
	Milestones    map[string]Milestone      `json:"milestones"`
	Releases      map[string]map[string]any `json:"releases"`
	Tags          Set                       `json:"tags"`
	Branches      map[string]Branch         `json:"branches"`
	Issues        map[int]*Issue            `json:"issues"`

	stamp string
}

// A Milestone is known by its title.
type Milestone struct {
	Description string `json:"description"`
	State       string `json:"state"`
	Due         string `json:"due"`
}

// A Branch holds the text of each file, by its path.
type Branch struct {
	Message string            `json:"message"`
	Files   map[string]string `json:"files"`
}

// An Issue is known by its number.
type Issue struct {
	Title     string    `json:"title"`
	Body      string    `json:"body"`
	State     string    `json:"state"`
	Author    string    `json:"author"`
	Milestone string    `json:"milestone"`
	Due       string    `json:"due"`
	Locked    bool      `json:"locked"`
	Pinned    bool      `json:"pinned"`
	Assignees Set       `json:"assignees"`
	Labels    Set       `json:"labels"`
	Comments  []Comment `json:"comments"`
	Pull      *Pull     `json:"pull,omitempty"`
	// Page is read only for an issue that was not seeded.
	Page *Page `json:"page,omitempty"`
}

// A Comment with a Verdict is a review.
type Comment struct {
	Author  string `json:"author"`
	Body    string `json:"body"`
	Verdict string `json:"verdict,omitempty"`
}

// A Pull is what a pull request has beyond an Issue.
type Pull struct {
	Head      string    `json:"head"`
	Base      string    `json:"base"`
	Merged    bool      `json:"merged"`
	Reviewers Set       `json:"reviewers"`
	Reviews   []Comment `json:"reviews"`
}

// A Page is what a visitor's browser is shown of an issue.
type Page struct {
	Title     string `json:"title"`
	Assignees Set    `json:"assignees"`
}
