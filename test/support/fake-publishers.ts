import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

const CLAIMANT = (n) => [`territory${n}`, `iso_ter${n}`, `sovereign${n}`, `iso_sov${n}`];
const COLUMNS = {
  eez: ['mrgid', 'geoname', 'pol_type', 'area_km2', ...[1, 2, 3].flatMap(CLAIMANT)],
  eez_12nm: ['mrgid', 'mrgid_eez', 'geoname', 'pol_type', 'area_km2', ...CLAIMANT(1)],
  high_seas: ['mrgid', 'name', 'source', 'area_km2'],
};

async function serve(path, answer) {
  const service = { requests: [], fault: (_query) => undefined, url: '' };
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const query = Object.fromEntries(searchParams);
    service.requests.push(query);
    const [status, body] = service.fault(query) ?? (pathname.startsWith(path) ? answer(query, pathname) : [404, '']);
    response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  service.url = `http://127.0.0.1:${server.address().port}${path}`;
  return service;
}

/** A GeoServer that knows only the documented layers, columns and parameters. Its errors are XML under HTTP 200. */
export function fakeMarineRegions(layers) {
  const exception = (text) => [
    200,
    `<ServiceExceptionReport><ServiceException>${text}</ServiceException></ServiceExceptionReport>`,
  ];
  return serve('/geoserver/MarineRegions/wfs', (query) => {
    const { service, version, request, outputFormat, typeName = '', propertyName, cql_filter, ...unknown } = query;
    const layer = typeName.replace(/^MarineRegions:/, '');
    const isWellFormed = [service, version, request, outputFormat].join() === 'WFS,1.0.0,GetFeature,application/json';
    if (!isWellFormed || Object.keys(unknown).length > 0 || !COLUMNS[layer]) return exception('Bad request');
    const [, column, value] = /^(\w+)=(\d+)$/.exec(cql_filter ?? '') ?? [];
    const wanted = propertyName?.split(',');
    if ([...(wanted ?? []), ...(cql_filter ? [column] : [])].some((name) => !COLUMNS[layer].includes(name))) {
      return exception('Illegal property name');
    }
    const pick = (properties) => Object.fromEntries(wanted.map((name) => [name, properties[name] ?? null]));
    const features = layers[layer]
      .filter(({ properties }) => !column || properties[column] === Number(value))
      .map((feature) => (wanted ? { ...feature, geometry: null, properties: pick(feature.properties) } : feature));
    const crs = { type: 'name', properties: { name: 'urn:ogc:def:crs:EPSG::4326' } };
    return [200, { type: 'FeatureCollection', features, totalFeatures: features.length, crs }];
  });
}

/** The Navigator API, which blocks for good a caller that makes more than 5 requests within `windowMs`. */
export function fakeProtectedSeas(sites, windowMs = 10_000) {
  const times = [];
  let isBlocked = false;
  return serve('/api', (query, pathname) => {
    times.push(Date.now());
    isBlocked ||= times.length > 5 && times.at(-1) - times.at(-6) < windowMs;
    if (isBlocked) return [403, 'Blocked'];
    const { type, sort, limit, page, ps_id, export_boundaries } = query;
    if (pathname === '/api/search/' && type === 'sites' && sort === 'NAME_ASC' && page >= 1 && limit <= 500) {
      const listed = sites.slice((page - 1) * limit, page * limit).map(({ site_boundary, ...site }) => site);
      return [200, { regions: [], sites: listed, summary: { page: Number(page), total_areas: sites.length } }];
    }
    const site = pathname === '/api/detail/' && sites.find((each) => (each.ps_id ?? each.site_id) === ps_id);
    if (!site) return [404, { error: 'Not found' }];
    return [200, { ...site, ps_id, site_boundary: export_boundaries === 'true' ? site.site_boundary : undefined }];
  });
}
