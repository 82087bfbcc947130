# Mirrors every node_modules below here in ../links, as folders of links. Tools can then
# add their own caches to the folders, and a workspace's relative links still lead into it.
find . -name node_modules -prune | while IFS= read -r modules; do
	mkdir -p "../links/$modules"
	for entry in "$modules"/* "$modules"/@*/* "$modules"/.[!.]*; do
		case ${entry##*/} in
		'*' | '@*' | '.[!.]*' | .cache) ;;
		@*) mkdir -p "../links/$entry" ;;
		*) if [ -L "$entry" ]; then cp -P "$entry" "../links/$entry"; else ln -s "$PWD/$entry" "../links/$entry"; fi ;;
		esac
	done
done
