import * as z from 'zod';

export const REGION_KINDS = ['eez', 'territorial-sea', 'high-seas', 'mpa', 'custom'] as const;
export type RegionKind = (typeof REGION_KINDS)[number];

const sourceSchema = z.object({
  /** Who drew the boundary, for the evidence line. */
  name: z.string(),
  version: z.string().optional(),
  /** The wording that the publisher asks for. */
  credit: z.string().optional(),
});
export type BoundarySource = z.infer<typeof sourceSchema>;

export const zoneSchema = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum([...REGION_KINDS, 'aoi', 'box', 'circle', 'polygon']),
  /** As the boundary's source labels it. */
  status: z.enum(['overlapping-claim', 'joint-regime']).optional(),
});
export type Zone = z.infer<typeof zoneSchema>;

export const areaSummarySchema = z.object({
  /** The zone's name, or what the zones have in common. */
  name: z.string(),
  /** `digest` is the start of the SHA-256 of a named zone's geometry, and so changes when the boundary does. */
  zones: z.array(zoneSchema.extend({ digest: z.string().optional() })),
  /** Empty for a box, a circle or pasted corners. */
  sources: z.array(sourceSchema),
  /** A rough outline, not the publisher's boundary. */
  approximate: z.boolean(),
  /** An AOI, which belongs to one Skylight account. */
  private: z.boolean(),
  /** West, south, east, north. West is greater than east when the area crosses 180°. */
  bbox: z.tuple([z.number(), z.number(), z.number(), z.number()]),
  centre: z.object({ lat: z.number(), lon: z.number() }).optional(),
  radiusNm: z.number().optional(),
  bufferNm: z.number().optional(),
  /** Zones that the name might be thought to cover, such as the country's joint regimes, and that were not searched. */
  notIncluded: z.array(zoneSchema).optional(),
});
export type AreaSummary = z.infer<typeof areaSummarySchema>;
