/** Sends every `fetch` of this process through `HTTPS_PROXY`, except to the hosts in `NO_PROXY`. Node 20 does not. */
export async function useProxy(environment: NodeJS.ProcessEnv): Promise<void> {
  if (!Object.entries(environment).some(([name, value]) => value && /^https?_proxy$/i.test(name))) return;
  (await import('./proxy-agent.ts')).installProxyAgent();
}
