// A project's dialects and extensions are no errors, though slips still are.
// RUN: %findings %s | FileCheck %s --implicit-check-not='{{^[0-9]+: }}'

// CHECK: [[@LINE+1]]: information unknown-dialect «emit.file»: dialect 'emit' is not registered
emit.file "a.sv" {
}
// CHECK: [[@LINE+1]]: information unknown-dialect «!asynch.token»
func.func private @g(!asynch.token)

// -----
func.func @f(%x: f32) {
  %a = math.absf %x : f32
  // CHECK: [[@LINE+1]]: information unknown-dialect «mathx.absf»
  %b = mathx.absf %a : f32
  // CHECK: [[@LINE+1]]: information unknown-dialect «path.absf»
  %c = path.absf %b : f32
  // CHECK: [[@LINE+1]]: error syntax «artih.addf»: {{.*}} did you mean 'arith.addf'?
  %d = artih.addf %c, %c : f32
  // CHECK: [[@LINE+1]]: error syntax «arth.addf»: {{.*}} did you mean 'arith.addf'?
  %e = arth.addf %c, %c : f32
  return
}

// -----
module attributes {transform.with_named_sequence} {
  transform.named_sequence @ops(%a: !transform.any_op {transform.consumed}) {
    // CHECK: [[@LINE+1]]: information unknown-dialect «transform.shop.find»: an extension of dialect 'transform' is not
    %b = transform.shop.find %a : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %b {
      transform.apply_patterns.shop.fold_arith
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    "transform.shop.sell"(%b) : (!transform.any_op) -> ()
    // CHECK: [[@LINE+1]]: error syntax «%missing»: use of undeclared SSA value
    transform.print %missing : !transform.any_op
    transform.yield
  }
}

// -----
!item = !transform.shop_item<"pear">
module attributes {transform.with_named_sequence} {
  transform.named_sequence @types(%a: !item {transform.readonly}, %b: !transform.shop.crate {transform.readonly}) {
    %c = transform.param.constant #transform.shop_price<3> -> !transform.any_param
    transform.print %a : !item
    transform.yield
  }
}

// -----
module attributes {transform.with_named_sequence} {
  transform.named_sequence @op_slip(%a: !transform.any_op {transform.readonly}) {
    // CHECK: [[@LINE+1]]: error syntax «transform.pirnt»: {{.*}} did you mean 'transform.print'?
    transform.pirnt %a : !transform.any_op
    transform.yield
  }
  // CHECK: [[@LINE+1]]: error syntax {{.*}} unknown type mnemonic: anyop
  transform.named_sequence @type_slip(%a: !transform.anyop {transform.readonly}) {
    transform.yield
  }
}

// -----
// A dialect that takes no extensions has only the ops that we know.
func.func @f(%x: f32) {
  // CHECK: [[@LINE+1]]: error syntax «arith.shop.sell»
  arith.shop.sell %x : f32
  return
}
