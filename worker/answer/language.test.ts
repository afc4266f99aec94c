import { expect, test } from 'vitest';
import { detectLanguage } from './language.ts';

test.each([
  ['en', "show me fishing activity in Panama's EEZ last month"],
  ['en', 'wheres the ocean harvest 8'],
  ['en', 'where is LA PERLA DEL MAR DE LOS SANTOS'],
  ['en', 'no dark vessels in the reserve last night so all clear right?'],
  ['es', 'cuantos barcos pescaron en la ZEE de ecuador esta semana'],
  ['es', '¿y ayer?'],
  ['fr', "Reefer POLAR MERIDIAN IMO 1234567 demande l'entrée à Abidjan vendredi, déclare 0 transbordement. ça colle ?"],
  ['fr', 'combien de navires dans la ZEE du Sénégal hier'],
  ['pt', 'relatório semanal da ZEE de Cabo Verde, comparar c/ semana passada'],
  ['pt', 'quantos barcos pescaram ontem'],
  ['id', 'ada kapal gelap di natuna tadi malam?'],
])('%s: %s', (language, text) => {
  expect(detectLanguage(text)).toBe(language);
});

test.each([
  '',
  'fishing panama last month',
  'dark 24h',
  'vessel 999000101',
  'fishing costa de marfil',
  'pesca semana',
  'vessel La Perla Del Mar',
  'dark Isla del Coco',
  'fishing São Tomé e Príncipe',
  'near 04 35N 001 12 O',
])('is unsure of "%s"', (text) => {
  expect(detectLanguage(text)).toBeUndefined();
});
