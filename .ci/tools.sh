# Installs the programs that the checks need, unless they are there already. Source it.

# Not under HOME: when root runs the tests, Gitea runs as nobody, who must be able to reach it.
tools=${RESTGPT_TOOLS:-/var/tmp/restgpt-tools}
(umask 022 && mkdir -p "$tools/bin")
if [[ ! -O $tools ]]; then
	echo "$tools belongs to another user: set RESTGPT_TOOLS to a folder of your own" >&2
	exit 1
fi
export PATH=$tools/bin:$PATH

# need_debian PACKAGE...: installs those for which no program of the same name is on PATH.
need_debian() {
	local missing=() package
	for package; do
		command -v "$package" >/dev/null || missing+=("$package")
	done
	((${#missing[@]})) || return 0
	apt-get update -q
	DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends "${missing[@]}"
}

# need_conda PROGRAM VERSION [PACKAGE]: an empty VERSION accepts any. PACKAGE is a conda-forge match spec.
need_conda() {
	local program=$1 version=$2 package=${3:-$1=$2}
	if command -v "$program" >/dev/null && [[ -z $version || $("$program" --version 2>&1) == *"$version"* ]]; then
		return 0
	fi
	# Not every program has --version.
	[[ -x $tools/bin/$program ]] && compgen -G "$tools/$program/conda-meta/$program-$version-*" >/dev/null && return
	rm -rf "${tools:?}/$program"
	(umask 022 && micromamba create -q -y -p "$tools/$program" -c conda-forge "$package") || return
	chmod -R a+rX "$tools/$program"
	ln -sf "$tools/$program/bin/$program" "$tools/bin/"
	hash -r
}

# need_python PACKAGE VERSION: installs it for the Python at $tools/python/bin/python.
need_python() {
	local python=$tools/python/bin/python
	"$python" -m pip show "$1" 2>/dev/null | grep -x "Version: $2" && return
	python3 -c 'import ensurepip' 2>/dev/null || need_debian python3-venv
	python3 -m venv --clear "$tools/python"
	"$python" -m pip install -q "$1==$2"
}

# need_python_program PROGRAM VERSION: installs the package of that name in a virtual environment of its own.
# It uses Debian's Python, since the user nobody cannot reach one under root's HOME.
need_python_program() {
	local venv=$tools/$1 python=/usr/bin/python3
	[[ -x $tools/bin/$1 ]] && "$venv/bin/python" -m pip show "$1" 2>/dev/null | grep -x "Version: $2" && return
	"$python" -c 'import ensurepip' 2>/dev/null || need_debian python3-venv
	(umask 022 && "$python" -m venv --clear "$venv" && "$venv/bin/python" -m pip install -q "$1==$2") || return
	ln -sf "$venv/bin/$1" "$tools/bin/"
	hash -r
}

# need_sites: installs the Python environment of the suites that run in a browser. Of MiniWoB++ they need only the pages.
need_sites() {
	local venv=$tools/sites python=/usr/bin/python3 list=bench/internal/arena/django/requirements.txt
	[[ -x $tools/bin/django-admin ]] && cmp -s "$list" "$venv/requirements.txt" && return
	"$python" -c 'import ensurepip' 2>/dev/null || need_debian python3-venv
	(umask 022 && "$python" -m venv --clear "$venv" && "$venv/bin/pip" install -q -r "$list" && "$venv/bin/pip" install -q --no-deps miniwob==1.1.0) || return
	cp "$list" "$venv/requirements.txt"
	ln -sf "$venv/bin/django-admin" "$tools/bin/"
	hash -r
}
