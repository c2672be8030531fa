export function useShelf<Item extends { id: number }>(initial: readonly Item[]) {
  const [items, setItems] = useState<Item[] | undefined>(undefined);
  const view = useMemo<JSX.Element[]>(() => initial.map((item): JSX.Element => <li key={item.id} />), [initial]);
  return [view, setItems] as const;
}

export const Field = forwardRef<HTMLInputElement, FieldProps>(function Field({ label, ...rest }, ref) {
  return <label>{label}<input ref={ref} {...rest} /></label>;
});
