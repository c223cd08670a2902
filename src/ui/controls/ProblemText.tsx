import type { ReactNode } from 'react';

/** A problem's message, with what it puts between backticks for a terminal set as code. */
export function ProblemText({ children: text }: { children: string }): ReactNode {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}
