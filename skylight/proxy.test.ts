import { getProxyForUrl } from 'proxy-from-env';
import { afterEach, expect, it, vi } from 'vitest';
import { useProxy } from './proxy.ts';

afterEach(() => vi.unstubAllEnvs());

it.each(['agency.test', '.agency.test', '*.agency.test', 'other.test, AGENCY.test', 'agency.test:443'])(
  'has the strictest client take NO_PROXY=%s for the domain and its subdomains',
  async (written) => {
    for (const [name, value] of Object.entries({ https_proxy: '127.0.0.1:1', no_proxy: '', NO_PROXY: written })) {
      vi.stubEnv(name, value);
    }
    await useProxy();
    const hosts = ['agency.test', 'api.agency.test', 'localhost', '[::1]', 'notagency.test', 'agency.test.example'];
    const proxied = hosts.filter((host) => getProxyForUrl(`https://${host}`));
    expect(proxied).toEqual(['notagency.test', 'agency.test.example']);
  },
);
