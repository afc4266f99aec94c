const LOOPBACK = 'localhost,127.0.0.1,[::1]';

/**
 * Sends every request of this process through `HTTPS_PROXY`, except to the hosts in `NO_PROXY`. Node 20 does not.
 * The lower-case settings, which every client prefers, are rewritten in the one form that they all read alike.
 * Returns what is wrong with a setting, if anything is.
 */
export async function useProxy(): Promise<string | undefined> {
  const { env } = process;
  for (const name of ['http_proxy', 'https_proxy']) {
    const given = (env[name] || env[name.toUpperCase()])?.trim();
    if (!given) continue;
    const address = given.includes('://') ? given : `http://${given}`;
    if (!/^https?:/i.test(address) || !URL.canParse(address)) {
      return `${name.toUpperCase()} is not an HTTP proxy's address. Write it as http://HOST:PORT or http://USER:PASSWORD@HOST:PORT.`;
    }
    env[name] = address;
  }
  if (!env.https_proxy && !env.http_proxy) return undefined;
  env.https_proxy ||= env.http_proxy;
  // A proxy cannot reach this machine's loopback, where the demo's simulator or a local model listens.
  const direct = (env.no_proxy || env.NO_PROXY || '').trim();
  // Some clients take `example.org` for the whole domain, and some `.example.org` for its subdomains alone.
  const domains = direct.replace(/(?:\*?\.)?([^,\s]+)/g, '$1,.$1');
  env.no_proxy = direct === '*' ? direct : `${domains},${LOOPBACK}`;
  (await import('./proxy-agent.ts')).installProxyAgent();
  return undefined;
}
