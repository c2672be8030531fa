@Component({
  selector: 'app-list',
  template: `
    <ul *ngIf="items.length>0;else empty" [class.isOpen]="open">
      <li *ngFor="let item of items;trackBy:byId" (click)="pick(item,$event)">
        {{item.name|uppercase}}</li>
    </ul>
    <ng-template #empty><input [(ngModel)]="query"></ng-template>
  `,
  styles: [`:host{display:block} .isOpen>LI{color:#ABC}`],
})
export class ListComponent {}

const Box = styled.div<Props>`
  width:${(p) => p.wide ? 100 : 50}%;
`;
const Row = styled(Box)<Props>`display:flex`;
const query = gql`{ ports { id } }` as Query<Ports>;
