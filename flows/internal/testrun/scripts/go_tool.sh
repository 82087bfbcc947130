#!/bin/sh
# Runs each of Go's tools. Vet reads all dependencies for facts about them, and for a generated one
# such as modernc.org/sqlite that takes more memory than a 1 GB server has. So it skips those over 3 MB.
for config; do :; done
case $1:$config in */vet:*.cfg)
	if grep -q '"VetxOnly": true' "$config"; then
		size=$(sed -n '/"GoFiles"/,/],$/s/^[[:space:]]*"\(\/.*\)",\{0,1\}$/\1/p' "$config" | tr '\n' '\0' | xargs -0 cat | wc -c)
		[ "$size" -le 3000000 ] || exit 0
	fi
	;;
esac
exec "$@"
