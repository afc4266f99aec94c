import type { Vertex } from '../../../skylight/geo/polygons.ts';
import { inert } from '../format-text.ts';
import { drawChart } from './chart.ts';
import type { LegendEntry } from './legend.ts';
import type { BoxedPolygon } from './paths.ts';
import type { Scene } from './scene.ts';
import { element, flow, GREY, path, text, textWidth } from './svg.ts';
import { drawMark, LINES } from './symbols.ts';
import { fitView } from './view.ts';

export const PAGE_PIXELS = 1024;
const MARGIN = 20;
const TEXT_WIDTH = PAGE_PIXELS - 2 * MARGIN;
const LOWEST_CHART = 520;
const LEGEND = { size: 20, row: 31, symbol: 43, gap: 12 };
const SMALL_PRINT = { size: 15, row: 19, rows: 6 };

/** One line, in smaller type and then cut short if it would not fit. */
function fitted(
  content: string,
  y: number,
  size: number,
  attributes: { fill?: string; 'font-weight'?: string },
): string {
  const widthAt = (fontSize: number) => textWidth(content, fontSize) * (attributes['font-weight'] ? 1.1 : 1);
  const smaller = Math.max(0.7 * size, Math.min(size, (size * TEXT_WIDTH) / widthAt(size)));
  return text(
    inert(content, Math.ceil((content.length * TEXT_WIDTH) / widthAt(smaller))),
    [MARGIN, y],
    smaller,
    attributes,
  );
}

const entryWidth = ({ label }: LegendEntry): number => LEGEND.symbol + textWidth(label, LEGEND.size) + LEGEND.gap;

function drawLegendRow(entries: LegendEntry[], y: number): string {
  return entries
    .map((entry, index) => {
      const x = entries.slice(0, index).reduce((sum, before) => sum + entryWidth(before), MARGIN);
      const symbol =
        'mark' in entry ? drawMark(entry.mark, [x + 20, y - 7], 8) : path(`M${x + 3} ${y - 7}h28`, LINES[entry.line]);
      return symbol + text(entry.label, [x + LEGEND.symbol, y], LEGEND.size);
    })
    .join('');
}

/** The whole picture as SVG: heading, chart, legend and credits, within a square of `PAGE_PIXELS`. */
export function drawPage(scene: Scene, land: BoxedPolygon[]): string {
  const top = scene.warning ? 112 : 84;
  const legend = flow(scene.legend, entryWidth, TEXT_WIDTH + LEGEND.gap);
  const smallPrint = flow(
    scene.smallPrint.split(' '),
    (word) => textWidth(`${word} `, SMALL_PRINT.size),
    TEXT_WIDTH,
  ).slice(0, SMALL_PRINT.rows);
  const legendHeight = legend.length * LEGEND.row + 12;
  const foot = legendHeight + smallPrint.length * SMALL_PRINT.row + 14;
  const points = [
    ...scene.marks.map(({ lat, lon }): Vertex => [lon, lat]),
    ...scene.strokes.flatMap(({ line }) => line),
  ];
  const view = fitView(scene.extent, points, PAGE_PIXELS, [LOWEST_CHART, PAGE_PIXELS - top - foot]);
  const bottom = top + view.height;
  const size = { width: PAGE_PIXELS, height: bottom + foot };
  // Covering what spills over the chart's edges is several times quicker than clipping it.
  return element(
    'svg',
    { xmlns: 'http://www.w3.org/2000/svg', ...size },
    element('g', { transform: `translate(0 ${top})` }, drawChart(scene, land, view)),
    path(`M0 0H${PAGE_PIXELS}V${top}H0ZM0 ${bottom}H${PAGE_PIXELS}V${size.height}H0Z`, { fill: '#fff' }),
    path(`M0 ${top}H${PAGE_PIXELS}M0 ${bottom}H${PAGE_PIXELS}`, { stroke: GREY }),
    fitted(scene.title, 39, 29, { 'font-weight': 'bold' }),
    fitted(scene.subtitle, 69, 21, { fill: GREY }),
    scene.warning ? fitted(scene.warning, 98, 21, { fill: '#b03a00', 'font-weight': 'bold' }) : '',
    ...legend.map((entries, row) => drawLegendRow(entries, bottom + (row + 1) * LEGEND.row)),
    ...smallPrint.map((words, row) =>
      text(words.join(' '), [MARGIN, bottom + legendHeight + (row + 1) * SMALL_PRINT.row], SMALL_PRINT.size, {
        fill: GREY,
      }),
    ),
  );
}
