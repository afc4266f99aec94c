import { saveFile } from '../../core/files.ts';
import type { FileRef } from '../../core/request.ts';
import type { Store } from '../../core/store.ts';
import { exportFiguresSchema } from '../../skylight/exports/figures.ts';
import { summaryOf } from '../answer/tool-run.ts';
import type { Workbench } from './workbench.ts';

/** The files that the workbench's `export` commands made, ready to be attached. */
export async function exportedFiles(store: Store, user: string, workbench: Workbench): Promise<FileRef[]> {
  const mediaTypes = new Map<string, string>();
  for (const run of workbench.runs) {
    const exported = exportFiguresSchema.safeParse(summaryOf(run)?.figures).data;
    if (exported) mediaTypes.set(exported.file, exported.mediaType);
  }
  return Promise.all(
    [...mediaTypes].map(async ([name, mediaType]) =>
      saveFile(store, user, { name: name.replace(/[^\w.-]/g, '_'), mediaType }, await workbench.read(name)),
    ),
  );
}
