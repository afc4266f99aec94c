// Imported by name here, because `import('undici')` of a bundled CommonJS library yields only a default export.
import { EnvHttpProxyAgent, setGlobalDispatcher } from 'undici';

export { request as sendByProxy } from 'undici';

export function installProxyAgent(): void {
  setGlobalDispatcher(new EnvHttpProxyAgent());
}
