# Gives every package manager the settings that the sandbox gives npm.
registry=$(sed -n 's/^registry=//p' "${NPM_CONFIG_USERCONFIG:-/dev/null}")
registry=${registry:-https://registry.npmjs.org}
registry=${registry%/}
cat "${NPM_CONFIG_USERCONFIG:-/dev/null}" >"$HOME/.npmrc"
echo "registry \"$registry\"" >"$HOME/.yarnrc"
host=${registry#*//}
export YARN_NPM_REGISTRY_SERVER="$registry" YARN_UNSAFE_HTTP_WHITELIST="${host%%[:/]*}"
[ -z "$HTTPS_PROXY" ] || export YARN_HTTP_PROXY="${HTTP_PROXY:-}" YARN_HTTPS_PROXY="$HTTPS_PROXY"

# With Node's own headers, a native module is built with no download.
prefix=$(node -p 'path.resolve(process.execPath, "../..")')
[ ! -e "$prefix/include/node/node.h" ] || export npm_config_nodedir="$prefix"
# Browsers and git hooks come from hosts and folders that an install does not have.
export PUPPETEER_SKIP_DOWNLOAD=1 PUPPETEER_SKIP_CHROMIUM_DOWNLOAD=1 PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD=1 CYPRESS_INSTALL_BINARY=0 \
	ELECTRON_SKIP_BINARY_DOWNLOAD=1 CHROMEDRIVER_SKIP_DOWNLOAD=true HUSKY_SKIP_INSTALL=1

# use_mirror points the public addresses in the given files at the server's registry. The hashes beside them still hold.
use_mirror() {
	for file; do
		[ ! -f "$file" ] || sed -E -i "s#https?://registry\.(npmjs\.(org|com)|yarnpkg\.com|npmmirror\.com)#$registry#g" "$file"
	done
	# Bun writes no address for the public registry.
	[ ! -f bun.lock ] || sed -E -i 's#\["((@[^/"]+/)?([^@"]+))@([0-9][^"]*)", "",#["\1@\4", "'"$registry"'/\1/-/\3-\4.tgz",#' bun.lock
}
