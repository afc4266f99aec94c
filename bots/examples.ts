/** Offered wherever a platform shows suggestions. None needs a model. */
export const EXAMPLES = [
  { title: 'Fishing last month', message: 'fishing Panama EEZ last month' },
  { title: 'Dark vessels today', message: 'dark Ghana EEZ 24h' },
  { title: 'Sign in to Skylight', message: 'login' },
  { title: 'What can you do?', message: 'help' },
];

export const DESCRIPTION = "Answers questions about activity at sea from Skylight's data.";
