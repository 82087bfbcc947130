// Package alarm tells the owner's chat of a fault that keeps the outbox from working, at most
// once a day for each cause, however often a supervisor restarts aiflow.
//
// The state folder may be the fault. So an alarm is remembered by the time of an empty file,
// which needs no room, in the first of several folders that takes one.
//
// Those are the state folder, systemd's runtime folder and /tmp. A daemon that can write to
// none of them waits until it can.
package alarm
