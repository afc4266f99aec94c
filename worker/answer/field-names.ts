import type { Language, Phrase } from '../../core/language.ts';
import { translate } from './format-text.ts';

const same = (text: string): Phrase => ({ en: text, es: text, fr: text, pt: text, id: text });
const TYPE: Phrase = { en: 'type', es: 'tipo', fr: 'type', pt: 'tipo', id: 'jenis' };

const FIELDS: Record<string, Phrase> = {
  name: { en: 'name', es: 'nombre', fr: 'nom', pt: 'nome', id: 'nama' },
  flag: { en: 'flag', es: 'bandera', fr: 'pavillon', pt: 'bandeira', id: 'bendera' },
  mmsi: same('MMSI'),
  imo: same('IMO'),
  callSign: { en: 'call sign', es: 'indicativo', fr: 'indicatif', pt: 'indicativo', id: 'tanda panggil' },
  type: TYPE,
  vesselType: TYPE,
  category: { en: 'category', es: 'categoría', fr: 'catégorie', pt: 'categoria', id: 'kategori' },
  vessel: { en: 'vessel', es: 'buque', fr: 'navire', pt: 'embarcação', id: 'kapal' },
  day: { en: 'day', es: 'día', fr: 'jour', pt: 'dia', id: 'hari' },
  week: { en: 'week from', es: 'semana del', fr: 'semaine du', pt: 'semana de', id: 'minggu mulai' },
  cell: { en: 'cell centre', es: 'centro de celda', fr: 'centre de maille', pt: 'centro da célula', id: 'pusat sel' },
  sensor: { en: 'sensor', es: 'sensor', fr: 'capteur', pt: 'sensor', id: 'sensor' },
  lengthM: { en: 'length', es: 'eslora', fr: 'longueur', pt: 'comprimento', id: 'panjang' },
  minLength: {
    en: 'length (m) ≥',
    es: 'eslora (m) ≥',
    fr: 'longueur (m) ≥',
    pt: 'comprimento (m) ≥',
    id: 'panjang (m) ≥',
  },
  maxLength: {
    en: 'length (m) ≤',
    es: 'eslora (m) ≤',
    fr: 'longueur (m) ≤',
    pt: 'comprimento (m) ≤',
    id: 'panjang (m) ≤',
  },
  maxAge: { en: 'age (h) ≤', es: 'antigüedad (h) ≤', fr: 'ancienneté (h) ≤', pt: 'idade (h) ≤', id: 'umur (jam) ≤' },
  dark: {
    en: 'detections not matched to AIS',
    es: 'detecciones sin correlación AIS',
    fr: 'détections sans correspondance AIS',
    pt: 'detecções sem correspondência AIS',
    id: 'deteksi tanpa kecocokan AIS',
  },
  matched: {
    en: 'detections matched to AIS',
    es: 'detecciones con correlación AIS',
    fr: 'détections avec correspondance AIS',
    pt: 'detecções com correspondência AIS',
    id: 'deteksi yang cocok dengan AIS',
  },
};

const UNCHECKED: Record<string, Phrase> = {
  without_ais: {
    en: 'vessels without AIS',
    es: 'buques sin AIS',
    fr: 'navires sans AIS',
    pt: 'embarcações sem AIS',
    id: 'kapal tanpa AIS',
  },
  ownership: { en: 'ownership', es: 'propiedad', fr: 'propriété', pt: 'propriedade', id: 'kepemilikan' },
  authorisations: {
    en: 'authorisations',
    es: 'autorizaciones',
    fr: 'autorisations',
    pt: 'autorizações',
    id: 'otorisasi',
  },
  iuu_listing: { en: 'IUU lists', es: 'listas INDNR', fr: 'listes INN', pt: 'listas INN', id: 'daftar IUU' },
  licences: { en: 'licences', es: 'licencias', fr: 'licences', pt: 'licenças', id: 'izin' },
  vms: same('VMS'),
  catch: { en: 'catch reports', es: 'capturas', fr: 'captures', pt: 'capturas', id: 'laporan tangkapan' },
  boundaries: {
    en: 'boundaries (none are loaded)',
    es: 'límites (no hay ninguno cargado)',
    fr: 'limites (aucune chargée)',
    pt: 'limites (nenhum carregado)',
    id: 'batas wilayah (belum dimuat)',
  },
  aois: {
    en: 'your Skylight areas',
    es: 'sus áreas de Skylight',
    fr: 'vos zones Skylight',
    pt: 'as suas áreas do Skylight',
    id: 'area Skylight Anda',
  },
  protected_areas: {
    en: 'protected areas',
    es: 'áreas protegidas',
    fr: 'aires protégées',
    pt: 'áreas protegidas',
    id: 'kawasan lindung',
  },
  gaps: {
    en: 'AIS gaps',
    es: 'interrupciones de AIS',
    fr: 'interruptions AIS',
    pt: 'interrupções de AIS',
    id: 'jeda AIS',
  },
  names: { en: 'some names', es: 'algunos nombres', fr: 'certains noms', pt: 'alguns nomes', id: 'sebagian nama' },
};

/** A field of a vessel's identity, or a filter. */
export function fieldName(field: string, language: Language): string {
  return translate(FIELDS, field, language);
}

export function uncheckedName(subject: string, language: Language): string {
  return translate(UNCHECKED, subject, language);
}
