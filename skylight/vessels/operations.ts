import { getVessel } from './get.ts';
import { vesselPartners } from './partners.ts';
import { vesselPositions } from './positions.ts';
import { searchVessels } from './search.ts';

export const operations = [getVessel, searchVessels, vesselPositions, vesselPartners];
