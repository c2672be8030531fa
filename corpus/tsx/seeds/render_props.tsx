const list = (
  <Loader<Page[]> onError={(error: unknown): error is Fault => isFault(error)} format={<T,>(cell: T) => String(cell)}>
    {({ data, reload }: Loaded<Page[]>) =>
      data.map(({ title }: Page, index: number) => <Link key={index} onClick={async (event: MouseEvent<HTMLElement>) => { await reload(event); }}>{title}</Link>)
    }
  </Loader>
);
