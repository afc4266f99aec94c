import { type Phrase, say } from '../../core/language.ts';
import { SENSORS } from '../../skylight/events/record.ts';
import type { Coverage } from '../../skylight/frames/figures.ts';
import type { Summary } from '../../skylight/result.ts';
import { sensorName } from './event-names.ts';
import { formatShare } from './format-measure.ts';
import { capitalise } from './format-text.ts';
import { formatTime } from './format-time.ts';
import type { Reader } from './reader.ts';

const STATUS: Record<Coverage['status'], Phrase> = {
  looked: {
    en: 'Satellites imaged {share} of the area. Cloud may hide vessels.',
    es: 'Los satélites captaron el {share} del área. Las nubes pueden ocultar buques.',
    fr: 'Les satellites ont imagé {share} de la zone. Les nuages peuvent masquer des navires.',
    pt: 'Os satélites captaram {share} da área. As nuvens podem ocultar embarcações.',
    id: 'Satelit merekam {share} area. Awan dapat menutupi kapal.',
  },
  did_not_look: {
    en: 'No satellite imaged this area in this window, so vessels without AIS could not have been seen.',
    es: 'Ningún satélite captó esta área en este periodo, así que no se pudieron ver buques sin AIS.',
    fr: "Aucun satellite n'a imagé cette zone sur cette période : les navires sans AIS n'ont pas pu être vus.",
    pt: 'Nenhum satélite captou esta área neste período, portanto não foi possível ver embarcações sem AIS.',
    id: 'Tidak ada satelit yang merekam area ini pada periode ini, sehingga kapal tanpa AIS tidak dapat terlihat.',
  },
  unknown: {
    en: 'Satellite coverage is unknown, so a lack of detections does not show that the area was empty.',
    es: 'Se desconoce la cobertura satelital: la falta de detecciones no demuestra que el área estuviera vacía.',
    fr: "La couverture satellite est inconnue : l'absence de détections ne prouve pas que la zone était vide.",
    pt: 'A cobertura de satélite é desconhecida: a falta de detecções não prova que a área estava vazia.',
    id: 'Cakupan satelit tidak diketahui, sehingga tidak adanya deteksi bukan berarti area ini kosong.',
  },
};

const THESE_DID_NOT_LOOK: Phrase = {
  en: '{sensors}: no image of this area in this window. Other sensors were not searched.',
  es: '{sensors}: ninguna imagen de esta área en este periodo. No se consultaron otros sensores.',
  fr: "{sensors} : aucune image de cette zone sur cette période. Les autres capteurs n'ont pas été consultés.",
  pt: '{sensors}: nenhuma imagem desta área neste período. Outros sensores não foram consultados.',
  id: '{sensors}: tidak ada citra area ini pada periode ini. Sensor lain tidak diperiksa.',
};

const SENSOR_LOOKS: Phrase = {
  en: '{sensor}: {frames} {frames|image|images}, {share}, last {time}',
  es: '{sensor}: {frames} {frames|imagen|imágenes}, {share}, última {time}',
  fr: '{sensor} : {frames} {frames|image|images}, {share}, dernière {time}',
  pt: '{sensor}: {frames} {frames|imagem|imagens}, {share}, última {time}',
  id: '{sensor}: {frames} citra, {share}, terakhir {time}',
};

/** One sentence on whether satellites looked, then a line for each sensor that did. */
export function coverageLines(coverage: Coverage, reader: Reader, filters?: Summary['filters']): [string, ...string[]] {
  const { language } = reader;
  const asked = SENSORS.filter((sensor) => [filters?.sensor].flat().includes(sensor));
  if (coverage.status === 'did_not_look' && asked.length > 0) {
    const sensors = capitalise(asked.map((sensor) => sensorName(sensor, language)).join(', '));
    return [say(THESE_DID_NOT_LOOK, language, { sensors })];
  }
  const share = coverage.share ?? Math.max(0, ...coverage.sensors.map((looks) => looks.share));
  const sensors = coverage.sensors.map((looks) =>
    say(SENSOR_LOOKS, language, {
      sensor: capitalise(sensorName(looks.sensor, language)),
      frames: looks.frames,
      share: formatShare(looks.share),
      time: formatTime(looks.lastLook, reader),
    }),
  );
  return [say(STATUS[coverage.status], language, { share: formatShare(share) }), ...sensors];
}

export function searchedImages({ figures }: Summary): boolean {
  return figures.coverage !== undefined;
}
