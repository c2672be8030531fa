@Injectable() export abstract class Service<T> {
  constructor(@Inject(TOKEN) private readonly http: Http, @Optional() @Self() log?: Log) {}
  one(@Body() body: T) {}
  two(@Param("id") id: string,
      @Query()
      { page }: Paging = {}) {}
  @Get(":id") @Auth<Role>("admin") protected static async find() {}
  @Column({ nullable: true }) readonly name?: string;
  @ViewChild(Child) child!: Child;
  @a.b.c set size(@Check v: number) {}
}
class Single { constructor(@Inject(A) a: A) {} }
@Entity()
export default class {}
