import { type ReactNode, useState } from 'react';
import { Autocomplete, Header, Input, ListBox, ListBoxItem, ListBoxSection, TextField } from 'react-aria-components';
import { flushSync } from 'react-dom';
import { useQuery } from '../../store/query.ts';
import { Dialog } from '../controls/Dialog.tsx';
import { type Command, groupsFor } from './commands.ts';
import styles from './Palette.module.css';

export function CommandPalette({ onClose }: { onClose(): void }): ReactNode {
  const [search, setSearch] = useState('');
  const { data: found } = useQuery('palette.find', search.trim() ? { search } : null);
  const choose = ({ run }: Command): void => {
    // The focus goes back first, so that whatever opens next can return it there.
    flushSync(onClose);
    run();
  };
  return (
    <Dialog title="Commands" onClose={onClose}>
      <Autocomplete inputValue={search} onInputChange={setSearch}>
        <TextField aria-label="Search commands" className={styles.search}>
          <Input
            role="combobox"
            aria-expanded
            data-autofocus
            spellCheck={false}
            placeholder="An action, a lesson, a pod, a node or an object"
          />
        </TextField>
        <ListBox
          aria-label="Commands"
          className={styles.menu}
          escapeKeyBehavior="none"
          renderEmptyState={() => <p className={styles.empty}>Nothing matches.</p>}
        >
          {groupsFor(search, found).map(({ title, commands }) => (
            <ListBoxSection key={title} id={title}>
              <Header className={styles.heading}>{title}</Header>
              {commands.map((command) => (
                <ListBoxItem
                  key={command.label}
                  id={`${title} ${command.label}`}
                  textValue={command.label}
                  className={styles.item}
                  onAction={() => choose(command)}
                >
                  <command.icon aria-hidden />
                  <span className="truncate">{command.label}</span>
                  <small className="truncate">{command.note}</small>
                </ListBoxItem>
              ))}
            </ListBoxSection>
          ))}
        </ListBox>
      </Autocomplete>
    </Dialog>
  );
}
