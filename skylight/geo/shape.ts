import { indexContainment } from './containment.ts';
import { indexOutline } from './outline.ts';
import type { Polygons } from './polygons.ts';
import type { Position } from './position.ts';

export interface Shape {
  polygons: Polygons;
  /** Exact, at full resolution. A position on the line is inside. */
  contains(position: Position): boolean;
  /** From either side. Infinity when the line is farther than `limitNm`, which makes the search quicker. */
  distanceToLineNm(position: Position, limitNm?: number): number;
}

/** Each index is built when it is first needed. */
export function createShape(polygons: Polygons): Shape {
  let containment: Shape['contains'] | undefined;
  let outline: Shape['distanceToLineNm'] | undefined;
  const contains = (position: Position) => {
    containment ??= indexContainment(polygons);
    return containment(position);
  };
  return {
    polygons,
    contains,
    distanceToLineNm(position, limitNm) {
      outline ??= indexOutline(polygons, contains);
      return outline(position, limitNm);
    },
  };
}
