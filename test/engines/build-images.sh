#!/usr/bin/env bash
# Builds the images that the engine suites use, on the engine at DOCKER_HOST, without an image registry.
#   build-images.sh WORK_DIR
# The real Dockerfile runs unchanged. Only its base images are stand-ins, made of this machine's programs.
set -euo pipefail
work=$(realpath "$1")
umask 022
cd "$(dirname "$0")/../.."

has_image() { docker image inspect "$1" >/dev/null 2>&1; }

add_libraries() { # ROOT FILE
  local library
  for library in $(ldd "$2" | grep -o '/[^ ]*'); do install -D "$library" "$1$library"; done
}

import_root() { # ROOT IMAGE
  tar -C "$1" -c . | docker import -c 'ENV PATH=/usr/local/bin:/bin' - "$2"
}

# Named by what goes into them, so that a second run finds them and the layers built on them.
stamp=$({ node --version; cat package.json package-lock.json "$0"; } | sha256sum | cut -c1-12)
if ! has_image "localhost/build-base:$stamp"; then
  root=$work/root
  rm -rf "$root" && mkdir -p "$root"/{bin,etc,usr/bin} && mkdir -m 1777 "$root/tmp"
  install "$(command -v busybox)" "$root/bin/busybox"
  for applet in $(busybox --list | grep -vx busybox); do ln -s busybox "$root/bin/$applet"; done
  ln -s /bin/env "$root/usr/bin/env"
  printf 'root:x:0:0::/:/bin/sh\nnode:x:1000:1000::/home/node:/bin/sh\n' >"$root/etc/passwd"
  for program in node prlimit redis-server redis-cli; do
    install -D "$(command -v "$program")" "$root/usr/local/bin/$program"
    add_libraries "$root" "$(command -v "$program")"
  done
  for addon in node_modules/@resvg/*-gnu/*.node; do add_libraries "$root" "$addon"; done
  import_root "$root" "localhost/base:$stamp"

  # Builds have no network, so the build's base holds npm with a cache of exactly the locked packages.
  rm -rf "$work/packages" && mkdir "$work/packages"
  cp package.json package-lock.json .npmrc "$work/packages"
  npm ci --prefix "$work/packages" --cache "$root/npm-cache" --ignore-scripts --loglevel error
  mkdir -p "$root/usr/local/lib" "$root/usr/local/etc"
  cp -r "$(dirname "$(realpath "$(command -v npm)")")/.." "$root/usr/local/lib/npm"
  ln -s ../lib/npm/bin/npm-cli.js "$root/usr/local/bin/npm"
  printf 'offline=true\nupdate-notifier=false\ncache=/npm-cache\nregistry=%s\n' "$(npm config get registry)" \
    >"$root/usr/local/etc/npmrc"
  import_root "$root" "localhost/build-base:$stamp"
  rm -rf "$root" "$work/packages"
fi

for image in base build-base; do docker tag "localhost/$image:$stamp" "localhost/$image:test"; done
docker build --quiet --network none -f infra/Dockerfile -t localhost/shippy:test \
  --build-arg BASE=localhost/base:test --build-arg BUILD_BASE=localhost/build-base:test .

# The same image, with an agent that runs whatever script a test sends it.
mkdir -p "$work/probe"
npx esbuild test/support/probe-agent.ts --bundle --format=esm --platform=node --log-level=warning \
  "--outfile=$work/probe/main.mjs"
printf 'FROM localhost/shippy:test\nCOPY main.mjs /app/dist/agent/main.mjs\n' >"$work/probe/Dockerfile"
docker build --quiet --network none -t localhost/shippy-probe:test "$work/probe"
