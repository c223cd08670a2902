import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const underline = (colour: string): Record<string, string> => ({
  backgroundImage: 'none',
  textDecoration: `underline wavy var(${colour})`,
  textDecorationSkipInk: 'none',
  textUnderlineOffset: '0.25em',
});
const control = {
  border: '1px solid var(--border-strong)',
  borderRadius: 'var(--radius-sm)',
  background: 'var(--surface)',
  color: 'inherit',
  fontSize: 'var(--text-sm)',
};

/** All in the page's tokens, so light and dark need no second theme. */
export const theme: Extension = [
  EditorView.theme({
    '&': { height: '100%', color: 'var(--text)', fontSize: 'var(--text-sm)' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': {
      fontFamily: 'var(--font-mono)',
      fontVariantLigatures: 'none',
      lineHeight: '1.65',
      scrollbarWidth: 'thin',
    },
    '.cm-content': { padding: 'var(--space-2) 0', caretColor: 'var(--text)' },
    '.cm-gutters': { border: 'none', background: 'var(--surface)', color: 'var(--text-faint)' },
    '.cm-lineNumbers .cm-gutterElement': { minWidth: '2.25rem', fontSize: 'var(--text-xs)', lineHeight: '1.8' },
    '.cm-activeLine': { background: 'none' },
    '&.cm-focused .cm-activeLine': { background: 'var(--hover)' },
    '.cm-lintRange-error': underline('--danger'),
    '.cm-lintRange-warning': underline('--warning'),
    '.cm-tooltip': {
      maxWidth: '22rem',
      overflow: 'hidden',
      border: '1px solid var(--border)',
      borderRadius: 'var(--radius-md)',
      background: 'var(--surface-raised)',
      boxShadow: 'var(--shadow-lg)',
    },
    '.cm-diagnostic': { padding: 'var(--space-2)', fontFamily: 'var(--font-sans)' },
    '.cm-diagnostic-error': { borderLeft: '3px solid var(--danger)' },
    '.cm-diagnostic-warning': { borderLeft: '3px solid var(--warning)' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul': {
      maxHeight: '14rem',
      fontFamily: 'var(--font-mono)',
      scrollbarWidth: 'thin',
    },
    '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: 'var(--space-1) var(--space-2)' },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent-soft)', color: 'var(--accent)' },
    '.cm-completionMatchedText': { fontWeight: '700', textDecoration: 'none' },
    '.cm-completionDetail': { color: 'var(--text-faint)', fontFamily: 'var(--font-sans)', fontStyle: 'normal' },
    '.cm-panels': { borderColor: 'var(--border)', background: 'var(--surface-sunken)', color: 'var(--text)' },
    '.cm-textfield': control,
    '.cm-button': control,
    '.cm-panel.cm-search [name=close]': { color: 'inherit' },
    '.cm-searchMatch': { background: 'var(--warning-soft)', outline: '1px solid var(--warning)' },
    '.cm-searchMatch-selected': { background: 'var(--accent-soft)', outlineColor: 'var(--accent)' },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: 'var(--accent)' },
      { tag: tags.string, color: 'var(--success)' },
      { tag: [tags.comment, tags.meta, tags.punctuation], color: 'var(--text-faint)' },
      { tag: [tags.labelName, tags.typeName], color: 'var(--warning)' },
    ]),
  ),
];
