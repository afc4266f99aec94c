import { cp, rm } from 'node:fs/promises';
import { type BuildOptions, build, type Plugin } from 'esbuild';

const outdir = 'dist';

// Split into chunks, so that each command loads only what it uses.
const shared: BuildOptions = {
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
};

// Bundled CommonJS libraries call `require`, which an ES module lacks.
const REQUIRE =
  "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);";
const selfContained: BuildOptions = { ...shared, minify: true, banner: { js: REQUIRE } };

/** Leaves packages to Node, except their JSON files, which Node 20 imports only with a warning. */
const externalPackages: Plugin = {
  name: 'external-packages',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^[^./]/ }, ({ path }) => (path.endsWith('.json') ? undefined : { external: true })),
};

await rm(outdir, { recursive: true, force: true });
await Promise.all([
  build({
    ...selfContained,
    entryPoints: { skylight: './skylight/main.ts' },
    chunkNames: 'skylight-parts/[name]-[hash]',
  }),
  // `agent/` is all that a sandbox is given.
  build({
    ...selfContained,
    entryPoints: { 'agent/main': './agent/main.ts', 'agent/call-tool': './agent/harness/call-tool.ts' },
    chunkNames: 'agent/[name]-[hash]',
    outExtension: { '.js': '.mjs' },
  }),
  cp('agent/harness/bin', `${outdir}/agent/bin`, { recursive: true }),
  // Flat, because `assetPath` counts on every chunk being one level below the package's root.
  build({
    ...shared,
    entryPoints: { shippy: './shippy/main.ts', 'map-thread': './worker/answer/map/thread.ts' },
    chunkNames: 'shippy-[name]-[hash]',
    plugins: [externalPackages],
  }),
]);
