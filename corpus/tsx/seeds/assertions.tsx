const field = <input ref={box as Ref<HTMLInputElement>} value={draft!.text} />;
const sized = <Panel {...(rest as PanelProps)} style={{ gap: 4 } satisfies Style} />;
const node = (<Icon name="leaf" />) as ReactElement<IconProps>;
const checked = <></> satisfies ReactNode;
const label = <b>{(item as Named).name} of {owner!.items![0]}</b>;
const tones = ["calm", "loud"] as const;
