void steer(Tide tide, int heading) {
    switch (heading) {
        case 0, 360:
            north();
            goto case;
        case 1: .. case 89:
            break;
        // Anything else.
        default: goto case 0;
    }
    final switch (tide) with (Tide) {
    case low: wait(); break;
    case high: { sail(); break; }
    }
}
