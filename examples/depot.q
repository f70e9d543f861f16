E<> (forall (v : van_t) Van(v).plugged) && Slow1.idle && Slow2.idle && Fast.idle
