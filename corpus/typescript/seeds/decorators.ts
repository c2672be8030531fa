@sealed class Plain {}

@Component({
  selector: "app-panel", inputs: [],
})
@meta.traced
export class Panel {
  @Input() title: string = "résumé";
  @Input("size") @Required
  public size?: number;

  @Output()
  // fired once
  readonly closed = new Emitter<void>();
  @Listen("click", ["$event"]) private onClick(event: MouseEvent): void {}
  @memo
  get area(): number { return 0 }
}
