import { Router } from 'express';
import type { Backbone } from '../../core/backbone.ts';
import { loadFile } from '../../core/files.ts';
import type { FileRef } from '../../core/request.ts';
import { guardPage } from './pages.ts';

/** Long enough for Friday's brief to be read on Monday. */
export const DOWNLOAD_HOURS = 72;

export interface Downloads {
  /** Works for anyone who holds it, until it expires or the file's owner says `forget`. */
  link(file: FileRef): string;
  router: Router;
}

export function createDownloads({ vault, store }: Backbone, publicUrl: string): Downloads {
  function fileId(token: string, name: string): string | undefined {
    try {
      const [id, expiresAt] = vault.open(Buffer.from(token, 'base64url'), `download:${name}`).toString().split(' ');
      return Date.now() < Number(expiresAt) ? id : undefined;
    } catch {
      return undefined;
    }
  }

  return {
    link({ id, name }) {
      const token = vault.seal(`${id} ${Date.now() + DOWNLOAD_HOURS * 3600_000}`, `download:${name}`);
      return `${publicUrl}/files/${token.toString('base64url')}/${encodeURIComponent(name)}`;
    },
    router: Router().get('/files/:token/:name', guardPage, async ({ params: { token, name } }, response) => {
      const id = fileId(token, name);
      const bytes = id && (await loadFile(store, { id }));
      if (bytes) response.attachment(name).send(bytes);
      else
        response
          .status(404)
          .type('text')
          .send('This link has expired or is incomplete. Ask Shippy for the file again.');
    }),
  };
}
