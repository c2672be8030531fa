abstract class Dial<P extends DialProps = DialProps> extends Component<P, { turn: number }> implements Resettable {
  static defaultProps: Partial<DialProps> = { step: 1 };
  private readonly knob = createRef<HTMLDivElement>();
  declare context: Theme;
  protected abstract face(): JSX.Element;

  @bound
  reset(this: Dial<P>, to?: number): void {
    this.setState({ turn: to ?? 0 });
  }

  override render() {
    return <this.Frame ref={this.knob}>{this.face()}</this.Frame>;
  }
}
