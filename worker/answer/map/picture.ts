import { createRequire } from 'node:module';
import { Resvg } from '@resvg/resvg-js';
import * as z from 'zod';
import { createBoundaries } from '../../../skylight/regions/upstream.ts';
import { type ResultFile, resultFileSchema } from '../../../skylight/result.ts';
import { boundaryOf } from './boundary.ts';
import { loadLand } from './land.ts';
import { drawPage, PAGE_PIXELS } from './page.ts';
import type { MapOrder, MapPicture } from './renderer.ts';
import { describeScene, sceneOf } from './scene.ts';

const MAX_BYTES = 1_000_000;
const FONTS = ['DejaVuSansCondensed.ttf', 'DejaVuSansCondensed-Bold.ttf'];

/** Records are checked by the layer that draws them, and checking them here too would copy them all. */
const fileSchema = resultFileSchema.extend({
  records: z.array(z.custom<Record<string, unknown>>((record) => typeof record === 'object' && record !== null)),
});

const readResult = (file: Uint8Array): ResultFile => fileSchema.parse(JSON.parse(new TextDecoder().decode(file)));

function rasterise(svg: string): Uint8Array {
  const fontFiles = FONTS.map((name) => createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${name}`));
  const font = { fontFiles, loadSystemFonts: false, defaultFontFamily: 'DejaVu Sans Condensed' };
  for (let width = PAGE_PIXELS; ; width = Math.round(width * 0.85)) {
    const png = new Resvg(svg, { font, fitTo: { mode: 'width', value: width } }).render().asPng();
    if (png.length <= MAX_BYTES) return png;
  }
}

/** Blocks while it draws, so it belongs in a thread of its own. */
export function createPainter(dataDir: string): (order: MapOrder) => Promise<MapPicture | undefined> {
  const land = loadLand();
  const boundaries = createBoundaries({ dataDir });
  return async ({ files, numbered, language }) => {
    const [leading, ...others] = files.map(readResult);
    if (!leading) return undefined;
    const scene = sceneOf({
      files: [leading, ...others],
      boundary: await boundaryOf(leading, boundaries),
      numbered,
      language,
    });
    return scene && { png: rasterise(drawPage(scene, land)), description: describeScene(scene) };
  };
}
