import { create } from 'zustand';

export type Theme = 'system' | 'light' | 'dark';

const KEY = 'podfit.theme';

function storedTheme(): Theme {
  try {
    const theme = localStorage.getItem(KEY);
    return theme === 'light' || theme === 'dark' ? theme : 'system';
  } catch {
    return 'system';
  }
}

export const useTheme = create<Theme>(storedTheme);

function apply(theme: Theme): void {
  if (theme === 'system') document.documentElement.removeAttribute('data-theme');
  else document.documentElement.setAttribute('data-theme', theme);
}
apply(useTheme.getState());

export function setTheme(theme: Theme): void {
  useTheme.setState(theme, true);
  apply(theme);
  try {
    localStorage.setItem(KEY, theme);
  } catch {
    // With storage blocked, the choice lasts until the page closes.
  }
}
