import type { Phrase } from '../../core/language.ts';
import { remark } from '../sessions/report.ts';
import type { Response, Turn } from '../sessions/turn.ts';
import { signInFirst } from './account.ts';
import type { Access } from './command.ts';

const MEMBERS_ONLY: Phrase = {
  en: "Only members of this organisation who are not guests can change a channel's settings. Nothing was changed.",
  es: 'Solo los miembros de esta organización que no sean invitados pueden cambiar los ajustes de un canal. No se cambió nada.',
  fr: "Seuls les membres de cette organisation qui ne sont pas invités peuvent modifier les réglages d'un canal. Rien n'a été modifié.",
  pt: 'Só os membros desta organização que não sejam convidados podem alterar as definições de um canal. Nada foi alterado.',
  id: 'Hanya anggota organisasi ini yang bukan tamu yang dapat mengubah pengaturan kanal. Tidak ada yang diubah.',
};

/** What to answer instead, if the person lacks that access. */
export async function denial(turn: Turn, access: Access): Promise<Response | undefined> {
  if (access === 'anyone') return undefined;
  if (!(await turn.services.accounts.kindOf(turn.user))) return signInFirst(turn);
  const { guest, audience } = turn.request;
  return access === 'member' && guest && audience.kind !== 'direct' ? remark(turn, MEMBERS_ONLY) : undefined;
}
