#!/usr/bin/env bash
# Builds a release into dist/. Needs Go, GNU tar and dpkg-deb.
#
#   VERSION   the release's name, such as v1.2.0
#   TARGETS   OS/ARCH pairs, to build fewer than all
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022

version=${VERSION:-dev}
read -ra targets <<<"${TARGETS:-linux/amd64 linux/arm64 darwin/arm64 darwin/amd64}"
if [[ ! $version =~ ^[A-Za-z0-9][A-Za-z0-9.+-]*$ ]]; then
	echo "dist: VERSION may hold only letters, digits and . + -, as in v1.2.0: got '$version'" >&2
	exit 2
fi
number=${version#v}
# With every file dated to the commit, a rebuild gives the same checksums.
export SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
out=$work/dist
mkdir "$out"

build() { # OS ARCH FILE
	CGO_ENABLED=0 GOOS=$1 GOARCH=$2 go build -trimpath \
		-ldflags "-s -w -X aiflow/core/internal/cli.release=$version" -o "$3" ./cmd/aiflow
}

put() { install -D -m 644 "$1" "$work/common/$2"; }

# What every target gets, laid out as under /usr or /usr/local.
gather() {
	local file
	for file in deploy/systemd/*.{service,timer}; do
		put "$file" "lib/systemd/system/${file##*/}"
	done
	put deploy/systemd/sysusers.conf lib/sysusers.d/aiflow.conf
	put deploy/systemd/tmpfiles.conf lib/tmpfiles.d/aiflow.conf
	for file in deploy/apparmor/* deploy/sandbox/Dockerfile; do
		put "$file" "share/aiflow/${file#deploy/}"
	done
	for file in docs/*.{md,png}; do
		put "$file" "share/doc/aiflow/${file##*/}"
	done
	# A .env here would be a developer's own keys.
	find configs -type f ! -name '*.go' ! -name .env | while read -r file; do
		put "$file" "share/aiflow/$file"
	done

	build "$(go env GOHOSTOS)" "$(go env GOHOSTARCH)" "$work/aiflow"
	for file in bash:bash-completion/completions/aiflow zsh:zsh/site-functions/_aiflow fish:fish/vendor_completions.d/aiflow.fish; do
		"$work/aiflow" completion "${file%%:*}" >"$work/completion"
		put "$work/completion" "share/${file#*:}"
	done
}

# For dpkg, v1.2.0-rc1 must sort before v1.2.0, and v1.2.0-3-gabc123 after it.
deb_version() {
	sed -E 's/^([0-9.]+)-(alpha|beta|rc)/\1~\2/; s/-/+/g; /^[0-9]+\./! s/^/0.0.0+/' <<<"$number"
}

deb() { # TREE ARCH
	local root=$work/deb-$2
	mkdir -p "$root/DEBIAN"
	cp -R "$1" "$root/usr"
	mv "$root"/usr/share/zsh/{site-functions,vendor-completions}
	install -m 755 deploy/debian/{postinst,prerm,postrm} "$root/DEBIAN"
	{
		cat deploy/debian/control
		echo "Version: $(deb_version)"
		echo "Architecture: $2"
		echo "Installed-Size: $(du -sk --apparent-size "$root/usr" | cut -f1)"
	} >"$root/DEBIAN/control"
	(cd "$root" && find usr -type f -print0 | LC_ALL=C sort -z | xargs -0 md5sum >DEBIAN/md5sums)
	dpkg-deb --root-owner-group -Zgzip -z6 --build "$root" "$out/aiflow_${number}_$2.deb" >/dev/null
}

gather
for target in "${targets[@]}"; do
	os=${target%/*} arch=${target#*/}
	name=aiflow_${number}_${os}_$arch
	cp -R "$work/common" "$work/$name"
	build "$os" "$arch" "$work/$name/bin/aiflow"
	tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" -czf "$out/$name.tar.gz" "$name"
	if [[ $os == linux ]]; then
		deb "$work/$name" "$arch"
	fi
done
install -m 755 deploy/install.sh "$out"
(cd "$out" && sha256sum aiflow_* install.sh >SHA256SUMS)

rm -rf dist
mv "$out" dist
ls -1 dist
