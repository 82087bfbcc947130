#!/bin/sh
# Installs or upgrades aiflow. Once the first file is touched, any way out but
# success goes through roll_back.
set -eu
umask 022

config=/etc/aiflow/config.yaml
database=/var/lib/aiflow/aiflow.db
# How long a new daemon must stay up after it has said that it is ready.
settle_seconds=5

usage() {
	cat <<'END'
usage: install.sh [--sha256 SUM] [--prefix DIR] FILE|ADDRESS

Installs or upgrades aiflow from a release's .deb or .tar.gz, and goes back to
the version before if the new one does not start.

  --sha256 SUM   the checksum to expect (default: the one in SHA256SUMS beside it)
  --prefix DIR   only unpack an archive under DIR: no root, user or service
END
}

say() { printf 'install.sh: %s\n' "$*" >&2; }
die() { say "$*"; exit 1; }
misuse() { say "$*"; usage >&2; exit 2; }

parse() {
	from='' sum='' prefix=''
	while [ $# -gt 0 ]; do
		case $1 in
		--sha256 | --prefix)
			[ -n "${2:-}" ] || misuse "$1 needs a value"
			if [ "$1" = --sha256 ]; then sum=$2; else prefix=$2; fi
			shift
			;;
		-h | --help) usage; exit 0 ;;
		-*) misuse "unknown option $1" ;;
		*)
			[ -z "$from" ] || misuse "give one file or address, not several"
			from=$1
			;;
		esac
		shift
	done
	case $from in
	'') misuse "give a file or an address" ;;
	http://* | https://*) path=${from%%[?#]*} ;;
	*) path=$from ;;
	esac
	name=${path##*/}
	case $name in
	*.deb) kind=deb ;;
	*.tar.gz) kind=archive ;;
	*) misuse "$name is neither a .deb nor a .tar.gz" ;;
	esac
	[ "$kind" = archive ] || [ -z "$prefix" ] || misuse "--prefix goes with a .tar.gz only"
}

packaged() { [ "$(dpkg-query -W -f '${db:Status-Status}' aiflow 2>/dev/null)" = installed ]; }

# Sets prefix, and systemd to whether the units are this script's business.
survey() {
	systemd=false
	[ -z "$prefix" ] || return 0
	[ "$(id -u)" = 0 ] || die "run this with sudo, or give --prefix DIR"
	[ ! -d /run/systemd/system ] || systemd=true
	if [ "$kind" = deb ]; then
		prefix=/usr
		command -v apt-get >/dev/null || die "this system has no apt-get: use the .tar.gz"
		[ ! -e /usr/local/bin/aiflow ] || die "/usr/local/bin/aiflow would hide the package: upgrade with the .tar.gz"
	else
		prefix=/usr/local
		! packaged || die "aiflow is installed as a package: upgrade with the .deb"
	fi
}

fetch() { # FILE|ADDRESS TO
	case $1 in
	https://*) curl -gfsSL --connect-timeout 30 --retry 2 --proto-redir =https -o "$2" "$1" ;;
	http://*) curl -gfsSL --connect-timeout 30 --retry 2 -o "$2" "$1" ;;
	*) cp -- "$1" "$2" ;;
	esac
}

sha256() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi; }

verify() {
	if [ -z "$sum" ]; then
		case $from in http://*) say "over plain http, only --sha256 guards against a swapped file" ;; esac
		fetch "${path%"$name"}SHA256SUMS" "$work/sums" || die "there is no SHA256SUMS beside $name: put it there, or give --sha256"
		sum=$(tr -d '\r' <"$work/sums" | while read -r digest file || [ -n "$file" ]; do
			[ "${file#\*}" != "$name" ] || echo "$digest"
		done)
		[ -n "$sum" ] || die "SHA256SUMS does not list $name: keep the release's file name, or give --sha256"
	fi
	actual=$(sha256 <"$work/new.$kind" | cut -d ' ' -f 1)
	[ "$actual" = "$(printf %s "$sum" | tr A-F a-f)" ] ||
		die "the checksum of $name is $actual, not $sum: download it again. Nothing was changed"
}

# Each kind of release has a prepare, which changes nothing, an apply and an undo.

prepare_archive() {
	mkdir "$work/new" "$work/old"
	tar -xzf "$work/new.archive" -C "$work/new" --strip-components 1 || die "$name cannot be unpacked"
	[ -f "$work/new/bin/aiflow" ] || die "$name is not a release of aiflow: it has no bin/aiflow"
	(cd "$work/new" && find . -type f) >"$work/files"
	while read -r file; do
		[ ! -e "$prefix/$file" ] || place "$prefix/$file" "$work/old/$file"
	done <"$work/files"
}

# A rename replaces a file whole, even a binary that is running.
place() { # FROM TO
	mkdir -p -- "${2%/*}" && cp -- "$1" "$2.new" && mv -f -- "$2.new" "$2"
}

apply_archive() {
	while read -r file; do
		place "$work/new/$file" "$prefix/$file"
	done <"$work/files"
	if $systemd; then
		systemd-sysusers aiflow.conf
		systemd-tmpfiles --create aiflow.conf
		# Only `aiflow build` needs the profile, and the script says what went wrong.
		sh "$prefix/share/aiflow/apparmor/load.sh" || true
	fi
}

undo_archive() {
	# First make room, in case it was a full disk that stopped the upgrade.
	while read -r file; do
		rm -f -- "$prefix/$file.new" "$prefix/$file"
	done <"$work/files"
	while read -r file; do
		[ ! -e "$work/old/$file" ] || place "$work/old/$file" "$prefix/$file" || return
	done <"$work/files"
}

# The old .deb may be long gone, so it is packed again from what is installed.
prepare_deb() {
	[ "$(dpkg-deb --field "$work/new.deb" Package)" = aiflow ] || die "$name is not a package of aiflow"
	packaged || return 0
	mkdir -p "$work/old/DEBIAN"
	dpkg-query --listfiles aiflow | while read -r file; do
		[ ! -f "$file" ] || place "$file" "$work/old$file" || exit
	done
	for file in $(dpkg-query --control-list aiflow); do
		cp -p "$(dpkg-query --control-path aiflow "$file")" "$work/old/DEBIAN/$file"
	done
	dpkg-query --status aiflow | grep -v '^Status:' >"$work/old/DEBIAN/control"
	dpkg-deb -Znone --build "$work/old" "$work/old.deb" >/dev/null
}

# A new server is often busy with its first updates, hence the wait for the lock.
apply_deb() {
	DEBIAN_FRONTEND=noninteractive apt-get install -qq --reinstall --allow-downgrades --no-remove \
		-o DPkg::Lock::Timeout=300 -o APT::Sandbox::User=root "$work/new.deb" </dev/null
}

undo_deb() {
	if [ -f "$work/old.deb" ]; then dpkg --install "$work/old.deb"; else dpkg --remove aiflow; fi
}

property() { systemctl show --value --property "$2" "$1"; }

running() {
	case $(property "$1" ActiveState) in
	active | activating | reloading) return 0 ;;
	*) return 1 ;;
	esac
}

# Nothing may write to the database while it might have to be put back.
pause() {
	if running digest.timer; then
		timer=true
		systemctl stop digest.timer
	fi
	! running digest.service || say "waiting for the digest that is being made"
	while running digest.service; do sleep 1; done
	if running aiflow.service; then
		daemon=true
		systemctl stop aiflow.service
	fi
	if running aiflow-worker.service; then
		worker=true
		systemctl stop aiflow-worker.service
	fi
}

starts() {
	"$prefix/bin/aiflow" version || return
	$systemd || return 0
	systemctl daemon-reload || return
	if $daemon; then
		since=$(date +%s)
		if systemctl start aiflow.service; then
			pid=$(property aiflow.service MainPID)
			sleep "$settle_seconds"
			systemctl --quiet is-active aiflow.service && [ "$(property aiflow.service MainPID)" = "$pid" ] && return
		fi
		journalctl --quiet --no-pager --unit aiflow.service --since "@$since" --lines 20 >&2
		return 1
	fi
	# This reads the config and opens the database, as the next run will.
	[ ! -f "$config" ] || (cd / && STATE_DIRECTORY=${database%/*} "$prefix/bin/aiflow" schedules --config "$config" >/dev/null)
}

# Before it migrates, aiflow saves format N as aiflow.db.format-N. The lowest
# that this upgrade wrote is the database as the old version left it.
restore_database() {
	[ -f "$database" ] || return 0
	format=$(find "${database%/*}" -maxdepth 1 -type f -name 'aiflow.db.format-*' -newer "$work/began" |
		sed -n 's/.*format-\([0-9]*\)$/\1/p' | sort -n | head -n 1)
	[ -n "$format" ] || return 0
	for part in '' -wal -shm; do
		rm -f "$database.rolled-back$part"
		[ ! -e "$database$part" ] || mv -T "$database$part" "$database.rolled-back$part" || return
	done
	mv -T "$database.format-$format" "$database" || return
	say "the database is back at format $format; the migrated one is $database.rolled-back"
}

roll_back() {
	whole=true
	say "the new version did not install or start, so it is being taken back"
	! $daemon || systemctl stop aiflow.service
	"undo_$kind" || whole=false
	if $systemd; then
		restore_database || whole=false
		systemctl daemon-reload
	fi
	$whole
}

finish() {
	status=$?
	set +e
	trap '' HUP INT TERM PIPE
	if ! $changing; then
		rm -rf "$work"
	elif roll_back; then
		say "rolled back"
		rm -rf "$work"
		status=1
	else
		say "the rollback failed too; the earlier files are in $work/old"
		status=1
	fi
	if $daemon && ! systemctl start aiflow.service; then
		say "aiflow is not running: see journalctl -u aiflow"
		status=1
	fi
	! $timer || systemctl start digest.timer || status=1
	! $worker || systemctl start aiflow-worker.service || status=1
	exit "$status"
}

advise() {
	command -v git >/dev/null || say "aiflow build and aiflow review need git: install it"
	command -v bwrap >/dev/null ||
		say "aiflow build needs a sandbox: install bubblewrap (Linux only), or set sandbox.backend to podman, docker or e2b"
	say "aiflow build also needs the toolchains of your repositories; aiflow doctor lists those it finds"
}

main() {
	parse "$@"
	survey
	changing=false daemon=false timer=false worker=false
	work=$(mktemp -d)
	trap finish EXIT
	trap 'exit 1' HUP INT TERM PIPE

	fetch "$from" "$work/new.$kind" || die "$name cannot be read. Nothing was changed"
	verify
	"prepare_$kind"
	! $systemd || pause
	touch "$work/began"
	changing=true
	"apply_$kind"
	starts
	changing=false

	say "installed $prefix/bin/aiflow"
	advise
	if $systemd && [ ! -f "$config" ]; then
		say "next: sudo aiflow init"
	fi
}

main "$@"
