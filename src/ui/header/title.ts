export const titleOf = ({ title }: { title?: string }): string => title?.trim() || 'Untitled scenario';
