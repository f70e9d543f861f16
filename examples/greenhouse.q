// Every bed is watered and the pump is off again.
E<> Pump.off && forall (b : bed_t) Bed(b).wet
